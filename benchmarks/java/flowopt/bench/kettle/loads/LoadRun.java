package flowopt.bench.kettle.loads;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.RunFailedException;
import flowopt.accelerator.AcceleratorMark;
import flowopt.bench.kettle.Pan;
import flowopt.databases.Relay;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.plugin.Disk;
import flowopt.plugin.kitchen.Site;
import flowopt.profile.engine.Pdi;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Times one load in each of its variants, always from the same table. */
final class LoadRun {
  enum Variant {
    /** Spoon's default settings, without the plugin. */
    STOCK,
    /** The best settings of the step and the driver, without the plugin. */
    EXPERT,
    /** The default settings, in the first run under FLOWOPT_MODE=auto. */
    AUTO,
    /** The default settings and the mark: the accelerator alone, without auto's recording. */
    MARKED,
    JDBC
  }

  /** Round trips are counted only by a relay. */
  record Timing(double seconds, long roundTrips) {}

  private final LoadCase load;
  private final int size;
  private final List<LoadCase.Row> rows;
  private final TestDatabase database;
  private final Path folder;
  private final Path input;
  private List<String> firstResult;

  LoadRun(LoadCase load, int size, TestDatabase database, Path folder) throws IOException {
    this.load = load;
    this.size = size;
    this.database = database;
    this.folder = folder;
    rows = load.input.apply(size);
    List<String> lines = new ArrayList<>(List.of("id,label,amount"));
    rows.forEach(row -> lines.add(row.id() + "," + row.name() + "," + row.amount()));
    input = Files.write(folder.resolve("input.csv"), lines);
  }

  /** Fails unless the table ends as it did in the first run. */
  Timing time(Variant variant, Optional<Relay> relay, Site withPlugin)
      throws IOException, InterruptedException, SQLException {
    fillTable();
    TestDatabase seen = relay.map(database::behind).orElse(database);
    long before = relay.map(Relay::roundTrips).orElse(0L);
    double seconds =
        switch (variant) {
          case STOCK -> onPan(flow(seen, false), Site.stock(folder.resolve("stock")), "");
          case EXPERT -> onPan(flow(tuned(seen), true), Site.stock(folder.resolve("stock")), "");
          case AUTO -> onPan(flow(seen, false), withPlugin, "auto");
          case MARKED -> onPan(AcceleratorMark.add(flow(seen, false)), withPlugin, "");
          case JDBC -> byJdbc(tuned(seen));
        };
    Timing timing = new Timing(seconds, relay.map(Relay::roundTrips).orElse(0L) - before);
    String key = load.script.contains("tk") ? "tk, version, " : "";
    List<String> result = database.rows("SELECT " + key + "id, amount FROM t ORDER BY 1, 2");
    firstResult = firstResult == null ? result : firstResult;
    if (!result.equals(firstResult)) {
      throw new RunFailedException(load + " leaves another table in the variant " + variant);
    }
    return timing;
  }

  void fillTable() {
    boolean maria = database.dbms().isMariaDb();
    long stored = (long) size * load.storedPercent / 100;
    String numbers =
        maria
            ? "(SELECT CAST(seq AS SIGNED) AS seq FROM seq_0_to_%d WHERE seq > 0) numbers"
            : "generate_series(1, %d) seq";
    database.execute("DROP TABLE IF EXISTS t");
    database.execute(
        load.script
            .replace("{time}", maria ? "datetime" : "timestamp")
            .replace("{numbers}", numbers.formatted(stored))
            .split(";"));
    database.execute(maria ? "ANALYZE TABLE t" : "VACUUM ANALYZE t");
  }

  private static TestDatabase tuned(TestDatabase database) {
    String option =
        database.dbms().isMariaDb() ? "rewriteBatchedStatements" : "reWriteBatchedInserts";
    return database.withOptions(Map.of(option, "true"));
  }

  private double byJdbc(TestDatabase seen) throws SQLException {
    long began = System.nanoTime();
    try (Connection connection = seen.connect()) {
      PlainJdbc.run(load, rows, connection);
    }
    return (System.nanoTime() - began) / 1e9;
  }

  private double onPan(Flow flow, Site site, String mode) throws IOException, InterruptedException {
    Disk.deleteIfExists(site.store());
    Path ktr = Files.write(folder.resolve("load.ktr"), flow.toBytes());
    return new Pan(Pdi.require(null), List.of())
        .run(site.script("pan.sh", "FLOWOPT_MODE=" + mode), ktr, folder.resolve("pan"))
        .engineSeconds();
  }

  Flow flow(TestDatabase seen, boolean expert) {
    List<String> types = new ArrayList<>(List.of("CsvInput", load.stepType));
    String steps =
        step("CsvInput", csv())
            + step(load.stepType, tags("connection", "db") + load.settings(expert));
    if (load == LoadCase.SLOW_SOURCE) {
      types.add(1, "Delay");
      steps += step("Delay", tags("timeout", 2, "scaletime", "milliseconds"));
    }
    StringBuilder hops = new StringBuilder();
    for (int i = 1; i < types.size(); i++) {
      hops.append(in("hop", tags("from", types.get(i - 1), "to", types.get(i), "enabled", true)));
    }
    String xml =
        in(
            "transformation",
            in("info", tags("name", "load", "size_rowset", 10_000))
                + seen.connectionXml("db")
                + in("order", hops.toString())
                + steps);
    return Flow.parse("load.ktr", xml.getBytes(StandardCharsets.UTF_8));
  }

  /** Combination lookup/update cannot preload its cache for lazily converted fields. */
  private String csv() {
    return tags("filename", input, "separator", ",", "enclosure", "\"", "header", true)
        + tags("buffer_size", 50_000, "lazy_conversion", load != LoadCase.COMBINATION)
        + in(
            "fields",
            field("id", "Integer") + field("label", "String") + field("amount", "Integer"));
  }

  private static String field(String name, String type) {
    return in(
        "field",
        tags("name", name, "type", type, "format", type.equals("String") ? "" : "#", "length", 15));
  }

  private static String step(String type, String settings) {
    return in(
        "step",
        tags("name", type, "type", type, "copies", 1) + settings + in("GUI", tags("draw", true)));
  }
}
