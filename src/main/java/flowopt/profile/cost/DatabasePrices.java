package flowopt.profile.cost;

import flowopt.accelerator.StepKind;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.DatabaseUse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;

/**
 * What a row costs in a database step, on stock Kettle and with the accelerator. What cannot be
 * timed without writing is taken from database-costs.properties.
 */
public final class DatabasePrices {
  private static final Properties MICROS = load();

  /** A shorter round trip is a call within the JVM, where the accelerator has nothing to save. */
  private static final double EMBEDDED_NANOS = 4_000;

  /** No network carries a request there and back in less. */
  private static final double LOCAL_NANOS = 60_000;

  /** A recorded run has steps that share the cores, and code that is not yet compiled. */
  private static final double RECORDING_NOISE = 1.5;

  /** Without a measurement, a cache is taken to miss as often as a grouping starts a group. */
  static final double TYPICAL_NEW_KEYS = Textbook.GROUPS;

  private DatabasePrices() {}

  public static double stockNanos(DatabaseUse use) {
    return use.recordedNanos > 0 ? use.recordedNanos : pricedNanos(use);
  }

  private static double pricedNanos(DatabaseUse use) {
    return use.ownNanos
        + use.queries * use.queryNanos
        + use.writes * use.findNanos
        + use.batchedWrites * searchNanos(use, use.findNanos)
        + (use.commits + use.otherTrips) * use.roundTripNanos
        + writingNanos(use);
  }

  /** The CPU time that the driver would take to send the writes. */
  public static double driverNanos(DatabaseUse use) {
    return use.writes * nanos("driver") + use.batchedWrites * nanos("driver.batched");
  }

  /** The part of the stock price that was not timed. */
  static double writingNanos(DatabaseUse use) {
    return use.writes * nanos("write")
        + use.batchedWrites * nanos("write.batched")
        + use.commits * nanos("commit");
  }

  /** Queries and writes go in groups, which end at each commit. A scan serves a whole group. */
  static double acceleratedNanos(StepKind kind, DatabaseUse use) {
    if (use.roundTripNanos < EMBEDDED_NANOS) {
      return stockNanos(use);
    }
    double group = number("accelerated.group");
    double search = searchNanos(use, use.queryNanos) / (kind == StepKind.JOIN ? 1 : group);
    double query = nanos(kind == StepKind.JOIN ? "accelerated.join" : "accelerated.query");
    double find = searchNanos(use, use.findNanos);
    double trips = (use.queries + use.writes) / group + 2 * use.commits + use.otherTrips;
    double nanos =
        use.ownNanos
            + use.queries * (query + search)
            + use.writes * (nanos("accelerated.write") + find)
            + use.batchedWrites * (nanos("accelerated.write.batched") + find)
            + use.commits * nanos("commit")
            + trips * use.roundTripNanos;
    // What a real run took beyond the price, as for triggers, is the server's work and stays.
    double unexplained = Math.max(0, stockNanos(use) - RECORDING_NOISE * pricedNanos(use));
    return Math.min(nanos + unexplained, stockNanos(use));
  }

  /** What the step's first rows take on top of that, until the JIT has compiled their path. */
  static double warmUpNanos(DatabaseUse use, double rows) {
    double statements = rows * (use.queries + use.writes + use.batchedWrites / 2);
    return use.recordedNanos > 0
        ? 0
        : nanos("warmUp") * Math.min(statements, number("warmUp.statements"));
  }

  /** Whether the server answers so soon that it must share the cores of this machine. */
  static boolean isLocal(DatabaseUse use) {
    return use.roundTripNanos < LOCAL_NANOS;
  }

  /** What a statement takes beyond one that an index answers at once. */
  private static double searchNanos(DatabaseUse use, double statementNanos) {
    return Math.max(0, statementNanos - use.roundTripNanos - nanos("statement.most"));
  }

  /** What such a step asks of a server nearby, with an index on its key. Empty for other types. */
  static Optional<DatabaseUse> typical(Step step) {
    return StepKind.of(step.type()).map(kind -> typical(kind, step.xml()));
  }

  private static DatabaseUse typical(StepKind kind, Element xml) {
    DatabaseUse use = new DatabaseUse();
    use.ownNanos = nanos("own");
    use.roundTripNanos = nanos("roundTrip");
    use.queryNanos = nanos("query");
    use.findNanos = nanos("query");
    use.newKeys = TYPICAL_NEW_KEYS;
    boolean loadsAll =
        xml.flag("preload_cache") || (xml.flag("cache") && xml.flag("cache_load_all"));
    boolean blind =
        kind == StepKind.DELETE || kind == StepKind.TABLE_OUTPUT || xml.flag("skip_lookup");
    use.queries = blind || loadsAll ? 0 : xml.flag("cache") ? TYPICAL_NEW_KEYS : 1;
    boolean onlyReads =
        kind == StepKind.LOOKUP
            || kind == StepKind.JOIN
            || (kind == StepKind.DIMENSION && !xml.flag("update"));
    double writes = onlyReads ? 0 : blind ? 1 : Textbook.OTHER_DROP;
    int commit = xml.number("commit", 100);
    boolean batches = xml.flag("use_batch") && commit > 0;
    use.writes = batches ? 0 : writes;
    use.batchedWrites = batches ? writes : 0;
    use.commits = writes / Math.max(1, commit);
    use.otherTrips = batches ? use.commits : 0;
    return use;
  }

  private static double nanos(String key) {
    return 1_000 * number(key);
  }

  private static double number(String key) {
    return Double.parseDouble(MICROS.getProperty(key));
  }

  private static Properties load() {
    Properties table = new Properties();
    try (InputStream in = DatabasePrices.class.getResourceAsStream("database-costs.properties")) {
      table.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }
}
