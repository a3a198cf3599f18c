package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.cli.Main;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.profile.RunnableFlow;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verifier;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.Failure;
import flowopt.profile.run.Scratch;
import flowopt.profile.sample.RunSettings;
import flowopt.testing.Steps;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** However a run is stopped, it leaves no rows on disk and no query on a server. */
class StoppedRunTest {
  @TempDir Path folder;

  private static void await(String what, int seconds, BooleanSupplier condition)
      throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime()).as(what).isLessThan(deadline);
      TimeUnit.MILLISECONDS.sleep(50);
    }
  }

  /** PostgreSQL's query stalls only after its first batches of rows. */
  private static RunnableFlow slowQuery(TestDatabase database) {
    database.execute(
        database.dbms().isMariaDb()
            ? "CREATE VIEW slow AS SELECT count(*) n FROM seq_1_to_9000000 a, seq_1_to_9000000 b WHERE a.seq + b.seq = 0"
            : "CREATE VIEW slow AS SELECT n, CASE WHEN n = 12000 THEN pg_sleep(600)::text END s FROM generate_series(1, 20000) n");
    return new RunnableFlow()
        .xml(database.connectionXml("db"))
        .query("q", "SELECT * FROM slow")
        .write("out", "f")
        .hops("q > out");
  }

  private static boolean isBusy(TestDatabase database) {
    return !database
        .rows(
            database.dbms().isMariaDb()
                ? "SELECT 1 FROM information_schema.processlist WHERE info = 'SELECT * FROM slow'"
                : "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
        .isEmpty();
  }

  private static Verdict verify(Engine engine, Analysis flow, RunSettings settings) {
    return new Verifier(engine, settings.withSample(Long.MAX_VALUE)).verify(flow, flow);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL_DRIVER"})
  void aTimeLimitEndsTheQuery(Dbms dbms) throws Exception {
    try (TestDatabase database = dbms.create();
        Engine engine = RealKettle.withDriver(Dbms.MYSQL_DRIVER.driverJar(), folder)) {
      Analysis flow = slowQuery(database).analysis();

      Verdict verdict = verify(engine, flow, ONE_PASS.withTimeLimit(Duration.ofSeconds(5)));

      assertThat(verdict.failure().orElseThrow().kind()).isEqualTo(Failure.Kind.STALLED);
      await("the query's end", 10, () -> !isBusy(database));
    }
  }

  @Test
  void anInterruptAsFromSpoonsCancelEndsTheQuery() throws Exception {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      Analysis flow = slowQuery(database).analysis();
      FutureTask<Verdict> check = new FutureTask<>(() -> verify(ENGINE, flow, ONE_PASS));
      Thread worker = new Thread(check);
      worker.start();
      await("the query's start", 120, () -> isBusy(database));

      worker.interrupt();

      assertThat(check)
          .failsWithin(Duration.ofMinutes(1))
          .withThrowableThat()
          .withCauseInstanceOf(RunFailedException.class);
      await("the query's end", 10, () -> !isBusy(database));
    }
  }

  /** The command has a process group of its own, and a minus sends the signal to all of that. */
  @ParameterizedTest
  @CsvSource({"POSTGRESQL, TERM, ''", "MARIADB, KILL, -"})
  void aSignalEndsTheQueryAndDeletesWhatASortIsSpilling(Dbms dbms, String signal, String group)
      throws Exception {
    try (TestDatabase database = dbms.create()) {
      Path flow =
          slowQuery(database)
              .generate("in", Long.MAX_VALUE)
              .number("n", "id")
              .add(Steps.sort("s", "id"), "sort_size=50")
              .hops("in > n > s")
              .saveAs(folder.resolve("f.ktr"));
      File temporary = Files.createDirectory(folder.resolve("tmp")).toFile();
      Process command = start(temporary, "verify", flow, flow, "--sample", "all");
      try {
        await("the run's start", 120, () -> filesBelow(temporary) > 200 && isBusy(database));

        new ProcessBuilder("sh", "-c", "kill -s " + signal + " -- " + group + command.pid())
            .start();

        await("the folder's end", 30, () -> temporary.list().length == 0);
        await("the query's end", 10, () -> !isBusy(database));
      } finally {
        command.destroyForcibly();
      }
    }
  }

  private Process start(File temporary, Object... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            "setsid",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    Arrays.stream(arguments).map(String::valueOf).forEach(builder.command()::add);
    return builder.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
  }

  private static int filesBelow(File temporary) {
    return Arrays.stream(temporary.listFiles())
        .map(File::list)
        .filter(Objects::nonNull)
        .mapToInt(names -> names.length)
        .sum();
  }

  @Test
  void theNextRunDeletesTheFolderOfAChildThatWasKilledItself() throws IOException {
    Path abandoned = Scratch.create();
    Scratch.claim(abandoned).channel().close();
    Files.writeString(abandoned.resolve("sort.tmp"), "rows");
    Path inUse = Scratch.create();

    try (var claim = Scratch.claim(inUse).channel()) {
      Path next = Scratch.create();

      assertThat(abandoned).doesNotExist();
      assertThat(inUse).exists();
      List.of(inUse, next).forEach(used -> Scratch.delete(used.toFile()));
    }
  }
}
