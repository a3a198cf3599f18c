package flowopt.advice;

import static flowopt.advice.Advised.by;
import static flowopt.advice.Advised.writer;
import static flowopt.advice.StockRun.on;
import static flowopt.advice.StockRun.orders;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.plugin.engine.RealKettle;
import flowopt.profile.Profile;
import flowopt.profile.measure.Profiler;
import flowopt.profile.run.TableScan;
import flowopt.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The advice that rests on a profile, from the plans of real servers. */
@Timeout(180)
class MeasuredAdviceTest {
  private static final String INDEX = "key-without-index";
  private static final String TYPE = "key-of-wrong-type";

  @TempDir private Path folder;

  /** The profile goes through its file. */
  private static Optimization measured(Flow flow) {
    Analysis analysis = Analysis.of(flow);
    Profiler profiler = new Profiler(RealKettle.ENGINE, RealKettle.ONE_PASS.withSample(30));
    Profile profile = profiler.withTargets(analysis, profiler.profile(analysis));
    return Optimization.of(analysis)
        .withProfile(Profile.parse("profile", profile.toBytes()), CostSource.MEASURED);
  }

  private static Optional<TableScan> scanOf(Optimization measured, String step) {
    return measured
        .profile()
        .of(measured.analysis().flow().step(step))
        .orElseThrow()
        .database()
        .map(use -> use.scan);
  }

  private static TestDatabase withTable(Dbms dbms, String key, int rows) {
    TestDatabase database = dbms.create();
    database.execute("CREATE TABLE t (id " + key + ", x bigint, name varchar(20))");
    StockRun.fill(database, rows, "0, 'secret'");
    database.execute(dbms == Dbms.POSTGRESQL ? "ANALYZE t" : "ANALYZE TABLE t");
    return database;
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void theIndexChangesThePlansOfReadersAndWriters(Dbms dbms) throws IOException {
    try (TestDatabase database = withTable(dbms, "bigint", 5_000)) {
      Step join =
          step(
              "join",
              "DBJoin",
              "connection=db",
              "sql=SELECT max(x) AS most FROM t WHERE id = ?",
              "parameter/field/name=id",
              "parameter/field/type=Integer");
      Flow flow =
          on(
              flow(
                  "in > look; in > join; in > upsert; in > delete",
                  copying(orders(folder, 2_000, 2_000)),
                  dbLookup("look", "t", "id", "name"),
                  join,
                  writer("upsert", "InsertUpdate", "x", 100),
                  writer("delete", "Delete", "x", 100)),
              database);
      Optimization before = measured(flow);
      List<String> steps = List.of("look", "join", "upsert", "delete");
      assertThat(steps).allMatch(step -> scanOf(before, step).isPresent());
      assertThat(by(INDEX, before))
          .isNotEmpty()
          .allMatch(advice -> advice.sql().equals(Optional.of("CREATE INDEX ix_t_id ON t (id);")));
      assertThat(database.rows("SELECT count(*), sum(x) FROM t")).containsExactly("5000|0");

      database.execute(by(INDEX, before).get(0).sql().orElseThrow());
      Optimization after = measured(flow);
      assertThat(steps).noneMatch(step -> scanOf(after, step).isPresent());
      assertThat(by(INDEX, after)).isEmpty();
    }
  }

  @Test
  void profileAndVerifyNameAHangThatTheirSampleDoesNotReach() throws IOException {
    Flow flow =
        flow(
            "in > self > out; in > other > self",
            copying(orders(folder, 50, 50)),
            select("other", "id region:boss"),
            lookup("self", "other", "id", "boss"),
            with(file("out", ""), "file/name=" + folder.resolve("out")));
    Path file = Files.write(folder.resolve("f.ktr"), flow.toBytes());
    assertThat(Command.run("profile", file).out().replaceAll("\\s+", " "))
        .contains("Can hang:", "about 10,000 rows wait there. The measured input brings about 50.");
    assertThat(Command.run("verify", file, file).out())
        .contains(file + ": Can hang: Rows split at 'in'");
  }

  @Test
  void asksH2Too() throws IOException {
    TestDatabase database =
        new TestDatabase(Dbms.H2, -1, folder.resolve("dw") + ";AUTO_SERVER=FALSE", "", Map.of());
    database.execute("CREATE TABLE t (id bigint, name varchar(20))");
    StockRun.fill(database, 5_000, "'secret'");
    Flow flow =
        on(
            flow("in > look", orders(folder, 100, 100), dbLookup("look", "t", "id", "name")),
            database);
    Advice advice = by(INDEX, measured(flow)).get(0);
    assertThat(advice.evidence).contains("about 5,000 rows");
    database.execute(advice.sql().orElseThrow());
    assertThat(scanOf(measured(flow), "look")).isEmpty();
  }

  @Test
  void namesTheTypeThatAnIndexNeeds() throws IOException {
    try (TestDatabase database = withTable(Dbms.POSTGRESQL, "bigint PRIMARY KEY", 5_000)) {
      Step integers = orders(folder, 100, 100);
      Step join =
          step(
              "look",
              "DBJoin",
              "connection=db",
              "sql=SELECT name FROM t WHERE id = ?",
              "parameter/field/name=id",
              "parameter/field/type=Number");
      Optimization before =
          measured(
              on(flow("in > look", with(integers, "fields/field/type=Number"), join), database));
      assertThat(by(INDEX, before)).isEmpty();
      assertThat(by(TYPE, before))
          .singleElement()
          .asString()
          .contains("t_pkey")
          .endsWith("the type Integer.");
      assertThat(
              scanOf(
                  measured(
                      on(
                          flow("in > look", integers, with(join, "parameter/field/type=Integer")),
                          database)),
                  "look"))
          .isEmpty();
    }
  }

  @Test
  void isSilentOnASmallTableAViewAndAKeyWithFewValues() throws IOException {
    try (TestDatabase database = withTable(Dbms.POSTGRESQL, "bigint", 5_000)) {
      database.execute(
          "CREATE TABLE few AS SELECT * FROM t LIMIT 50",
          "ANALYZE few",
          "CREATE VIEW v AS SELECT * FROM t",
          "ALTER TABLE t ADD customer text");
      Step in = copying(orders(folder, 100, 100));
      Flow flow =
          flow(
              "in > small; in > view; in > same",
              in,
              dbLookup("small", "few", "id", "name"),
              dbLookup("view", "v", "id", "name"),
              dbLookup("same", "t", "customer", "name"));
      assertThat(by(INDEX, measured(on(flow, database)))).isEmpty();
    }
  }

  /** The server's own log shows all that was sent. */
  @Test
  void askingForAPlanRunsNothing() throws Exception {
    try (TestDatabase database = withTable(Dbms.MARIADB, "bigint", 5_000)) {
      database.execute(
          "SET GLOBAL log_output = 'TABLE'",
          "TRUNCATE mysql.general_log",
          "SET GLOBAL general_log = 1");
      try {
        measured(
            on(
                flow("in > delete", orders(folder, 100, 100), writer("delete", "Delete", "x", 100)),
                database));
      } finally {
        database.execute("SET GLOBAL general_log = 0");
      }
      List<String> sent =
          database.rows(
              "SELECT upper(argument) FROM mysql.general_log WHERE command_type = 'Query'");
      assertThat(sent)
          .anyMatch(sql -> sql.startsWith("EXPLAIN SELECT"))
          .noneMatch(sql -> sql.matches("(?s).*\\b(ANALYZE|DELETE FROM)\\b.*"));
    }
  }

  @Test
  void theColumnsThatAreNamedGiveTheSameRows() throws Exception {
    try (TestDatabase database = withTable(Dbms.POSTGRESQL, "bigint", 2_000)) {
      Function<String, Flow> selecting =
          columns ->
              on(
                  flow(
                      "in > sort > pick > out",
                      with(query("in"), "sql=SELECT " + columns + " FROM t"),
                      sort("sort", "id"),
                      select("pick", "name"),
                      with(file("out", ""), "file/name=" + folder.resolve("out"))),
                  database);
      Flow wide = selecting.apply("*, repeat(name, 200) AS body");
      String used = by("unused-columns", measured(wide)).get(0).sql().orElseThrow();
      assertThat(used).isEqualTo("id, name");
      assertThat(StockRun.of(selecting.apply(used), "pick").rows)
          .isEqualTo(StockRun.of(wide, "pick").rows);
      assertThat(StockRun.of(selecting.apply(used), "in").bytesAtLastRow)
          .isLessThan(StockRun.of(wide, "in").bytesAtLastRow / 2);
      assertThat(by("unused-columns", measured(selecting.apply(used)))).isEmpty();
    }
  }
}
