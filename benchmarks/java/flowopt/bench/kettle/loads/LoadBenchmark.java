package flowopt.bench.kettle.loads;

import flowopt.bench.Rounds;
import flowopt.bench.Spread;
import flowopt.bench.kettle.loads.LoadRun.Timing;
import flowopt.bench.kettle.loads.LoadRun.Variant;
import flowopt.databases.Dbms;
import flowopt.databases.Relay;
import flowopt.databases.TestDatabase;
import flowopt.plugin.Disk;
import flowopt.plugin.kitchen.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times each database step, and prints Markdown tables as it goes. */
@Command(
    name = "benchmarks/loads",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times each database step on stock Kettle, tuned, accelerated and as plain JDBC.")
public final class LoadBenchmark implements Callable<Integer> {
  private static final int PINGS = 600;

  @Option(names = "--rows", split = ",", defaultValue = "30000,300000")
  private List<Integer> sizes;

  @Option(names = "--rounds", defaultValue = "3")
  private int rounds;

  @Option(names = "--on", split = ",", defaultValue = "postgresql,mariadb")
  private List<Dbms> servers;

  @Option(
      names = "--micros",
      split = ",",
      defaultValue = "500,0",
      description = "What the relay adds to a round trip. With 0 there is no relay.")
  private List<Integer> distances;

  @Option(names = "--only", split = ",")
  private List<LoadCase> loads = List.of(LoadCase.values());

  @Option(names = "--variants", split = ",")
  private List<Variant> variants = List.of(Variant.values());

  @Option(
      names = "--at-once",
      defaultValue = "1",
      description =
          "How many loads run side by side. More than 1 is only for runs that mostly wait.")
  private int atOnce;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new LoadBenchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Path parent = Files.createDirectories(Path.of("target/benchmarks").toAbsolutePath());
    Path folder = Files.createTempDirectory(parent, "loads");
    Site withPlugin = Site.withPlugin(folder.resolve("plugin"));
    for (Dbms server : servers) {
      server.installIfMissing(folder.resolve("install.log"));
      try (TestDatabase database = server.create()) {
        for (int size : sizes) {
          for (int micros : distances) {
            table(database, size, micros, folder, withPlugin);
          }
        }
      }
    }
    Disk.deleteIfExists(folder);
    return 0;
  }

  private void table(TestDatabase database, int size, int micros, Path folder, Site withPlugin)
      throws Exception {
    Optional<Duration> delay =
        micros == 0 ? Optional.empty() : Optional.of(delayThatAdds(micros, database));
    System.out.printf(
        Locale.ROOT,
        "%n%s, %,d rows, %.2f ms a round trip (%.2f ms without the relay)%n%n",
        database.dbms(),
        size,
        (delay.isPresent() ? ping(database, delay.get()) : ping(database)) / 1e6,
        ping(database) / 1e6);
    StringJoiner head = new StringJoiner(" | ", "| Load | ", " |");
    variants.forEach(variant -> head.add(lower(variant) + ", s"));
    ratios().forEach(pair -> head.add(lower(pair.get(0)) + " / " + lower(pair.get(1))));
    System.out.println(head + "\n|---|" + "--:|".repeat(variants.size() + ratios().size()));
    ExecutorService pool = Executors.newFixedThreadPool(atOnce);
    try {
      List<Future<String>> lines = new ArrayList<>();
      for (LoadCase load : loads) {
        Path own = Files.createDirectories(folder.resolve(lower(load)));
        lines.add(
            pool.submit(
                () -> line(load, time(load, database.dbms(), size, delay, own, withPlugin))));
      }
      for (Future<String> line : lines) {
        System.out.println(line.get());
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private Rounds<Timing> time(
      LoadCase load, Dbms server, int size, Optional<Duration> delay, Path folder, Site withPlugin)
      throws Exception {
    List<String> names = variants.stream().filter(load::has).map(Variant::name).toList();
    try (TestDatabase database = server.create();
        Relay relay = delay.isPresent() ? new Relay(database, delay.get()) : null) {
      LoadRun run = new LoadRun(load, size, database, folder);
      return Rounds.interleave(
          names,
          rounds,
          name -> run.time(Variant.valueOf(name), Optional.ofNullable(relay), withPlugin));
    }
  }

  /** Each rival against each way to accelerate. */
  private List<List<Variant>> ratios() {
    return Stream.of(Variant.MARKED, Variant.AUTO)
        .flatMap(own -> Stream.of(List.of(Variant.STOCK, own), List.of(Variant.EXPERT, own)))
        .filter(variants::containsAll)
        .toList();
  }

  private String line(LoadCase load, Rounds<Timing> timings) {
    StringJoiner line = new StringJoiner(" | ", "| ", " |").add(lower(load));
    for (Variant variant : variants) {
      line.add(timings.names().contains(variant.name()) ? cell(timings, variant.name()) : "");
    }
    for (List<Variant> pair : ratios()) {
      List<String> names = pair.stream().map(Variant::name).toList();
      boolean both = timings.names().containsAll(names);
      line.add(
          both ? timings.ratio(names.get(0), names.get(1), Timing::seconds).format("%.2f") : "");
    }
    return line.toString();
  }

  /** With the round trips in square brackets. */
  private static String cell(Rounds<Timing> timings, String name) {
    double trips = timings.spread(name, Timing::roundTrips).median();
    return timings.spread(name, Timing::seconds).format("%.2f")
        + (trips == 0 ? "" : String.format(Locale.ROOT, " [%,.0f]", trips));
  }

  /** Passing a packet on takes time of its own, which counts towards the delay. */
  private static Duration delayThatAdds(int micros, TestDatabase database)
      throws IOException, SQLException {
    long wanted = micros * 1000L;
    double excess = ping(database, Duration.ofNanos(wanted)) - ping(database) - wanted;
    // More than that is the noise of a busy machine.
    return Duration.ofNanos(wanted - (long) Math.max(0, Math.min(excess, wanted / 4.0)));
  }

  private static double ping(TestDatabase database, Duration delay)
      throws IOException, SQLException {
    try (Relay relay = new Relay(database, delay)) {
      return ping(database.behind(relay));
    }
  }

  /** The median time of the simplest query, in nanoseconds. */
  private static double ping(TestDatabase database) throws SQLException {
    DoubleStream.Builder times = DoubleStream.builder();
    try (Connection connection = database.connect()) {
      for (String query : Collections.nCopies(PINGS, "SELECT 1")) {
        long began = System.nanoTime();
        TestDatabase.rows(connection, query);
        times.add(System.nanoTime() - began);
      }
    }
    return Spread.of(times.build()).median();
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
