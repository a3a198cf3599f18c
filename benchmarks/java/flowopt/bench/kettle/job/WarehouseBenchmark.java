package flowopt.bench.kettle.job;

import flowopt.RunFailedException;
import flowopt.bench.Rounds;
import flowopt.bench.kettle.Pan;
import flowopt.databases.Dbms;
import flowopt.databases.Relay;
import flowopt.databases.TestDatabase;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The warehouse job in a fresh Kitchen, into empty tables on PostgreSQL behind a relay. */
@Command(name = "benchmarks/warehouse", mixinStandardHelpOptions = true)
public final class WarehouseBenchmark implements Callable<Integer> {
  private static final List<String> TABLES =
      List.of("fact_sales", "dim_product", "dim_customer", "dim_order_type", "exchange_rate");

  private enum Variant {
    STOCK,
    RECORD,
    SETTINGS,
    SQL,
    AUTO
  }

  @Option(names = "--orders", description = "Default: ${DEFAULT-VALUE}.")
  private int orders = 30_000;

  @Option(names = "--rounds", description = "Default: ${DEFAULT-VALUE}.")
  private int rounds = 3;

  @Option(names = "--micros", description = "The relay's delay. Default: ${DEFAULT-VALUE}.")
  private int micros = 400;

  @Option(
      names = "--variants",
      split = ",",
      description = "Of ${COMPLETION-CANDIDATES}. Ratios are to the first.")
  private List<Variant> variants =
      List.of(Variant.AUTO, Variant.SQL, Variant.SETTINGS, Variant.STOCK);

  private final Path work = Path.of("target/benchmarks/warehouse").toAbsolutePath();
  private final Path data = work.resolve("data");
  private final Site stock = new Site(work.resolve("stock-home"));
  private final Site site = new Site(work.resolve("plugin-home"));
  private final Map<String, List<String>> firstTables = new HashMap<>();

  private record Timing(double seconds, long roundTrips) {}

  public static void main(String[] args) {
    CommandLine line = new CommandLine(new WarehouseBenchmark());
    System.exit(line.setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Disk.deleteIfExists(work);
    Site.stock(stock.home());
    Site.withPlugin(site.home());
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Processes.run(
        work.resolve("data.log"),
        java,
        Rewrites.SAMPLE.resolve("GenerateWarehouse.java"),
        orders,
        data);
    try (TestDatabase database = Dbms.POSTGRESQL.create();
        Relay relay = new Relay(database, Duration.ofNanos(1_000L * micros))) {
      List<String> names = variants.stream().map(Variant::name).toList();
      Rounds<Timing> results =
          Rounds.interleave(names, rounds, name -> run(Variant.valueOf(name), database, relay));
      System.out.printf(
          "| Variant | Job, s | Time / %s | Round trips |%n|---|--:|--:|--:|%n", names.get(0));
      for (String name : names) {
        System.out.printf(
            "| %s | %s | %s | %s |%n",
            name,
            results.spread(name, Timing::seconds).format("%.2f"),
            results.ratio(name, names.get(0), Timing::seconds).format("%.2f"),
            results.spread(name, Timing::roundTrips).format("%,.0f"));
      }
    }
    return 0;
  }

  private Timing run(Variant variant, TestDatabase database, Relay relay) throws Exception {
    String name = variant.name().toLowerCase(Locale.ROOT);
    Path folder = work.resolve(name);
    Path job =
        switch (variant) {
          case SETTINGS -> Rewrites.withSettings(folder, database.behind(relay));
          case SQL -> Rewrites.withSql(folder, database.behind(relay));
          case STOCK, RECORD, AUTO -> Rewrites.unedited(folder, database.behind(relay));
        };
    database.execute("DROP TABLE IF EXISTS " + String.join(", ", TABLES));
    boolean hooked = variant == Variant.AUTO || variant == Variant.RECORD;
    Path log = work.resolve(name + ".log");
    long before = relay.roundTrips();
    Processes.run(
        log,
        hooked ? site.kitchen(name) : stock.kitchen("off"),
        "-file=" + job,
        "-param:DATA_DIR=" + data);
    Timing timing = new Timing(Pan.engineSeconds(log), relay.roundTrips() - before);
    for (String table : TABLES) {
      List<String> rows = database.rows("SELECT * FROM " + table + " ORDER BY 1, 2");
      if (!firstTables.computeIfAbsent(table, any -> rows).equals(rows)) {
        throw new RunFailedException(name + " left other rows in " + table + " than the first run");
      }
    }
    System.err.println(name + ": " + timing);
    return timing;
  }
}
