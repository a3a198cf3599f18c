package flowopt.profile.measure;

import flowopt.ktr.Step;
import flowopt.profile.DatabaseUse;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import flowopt.profile.cost.DatabasePrices;
import flowopt.profile.run.StepRun;
import flowopt.profile.run.Traffic;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Turns what a step asked of its database on a sample into its use and its times in a full run. */
final class DatabaseTimes {
  /** Counts that are closer together say too little of how they grow. */
  private static final int SPACING = 4;

  /** Keys that come to less than this share of what the sample suggests are drawn again later. */
  private static final double RECURRING = 0.9;

  private DatabaseTimes() {}

  /** The step's profile, with its calls to the database if it made any for its rows. */
  static StepProfile of(Step step, StepRows rows, StepTimes times, StepRun run) {
    Traffic traffic = run.traffic;
    if (traffic == null || traffic.queriesByRows.isEmpty() || times.sampleRows() == 0) {
      return new StepProfile(rows, times, run.columns);
    }
    double copies = Math.max(1, step.xml().number("copies", 1));
    double seen = times.sampleRows() + copies;
    double inFull = Math.max(seen, rows.in()) / copies;
    double asked = traffic.queries / seen;

    DatabaseUse use = new DatabaseUse();
    double ownShare = 1 - Math.min(1, traffic.driverCpuNanos / (run.rowCpuNanos + 1.0));
    use.ownNanos = asked == 0 ? times.wallNanosPerRow() : times.cpuNanosPerRow() * ownShare;
    use.roundTripNanos = traffic.roundTripNanos;
    use.queryNanos = asked == 0 ? 0 : (times.wallNanosPerRow() - use.ownNanos) / asked;
    use.queries = Math.min(asked, queriesAt(inFull, traffic, cacheSize(step)) / inFull);
    double newKeys = grown(inFull, traffic.newKeysByRows) / inFull;
    use.newKeys = use.queries == 0 ? 1 : Math.min(1, newKeys / use.queries);

    // What a cache spares the lookups, it spares the writes behind them.
    double fewer = asked == 0 ? 1 : use.queries / asked;
    use.writes = fewer * traffic.writes / seen;
    use.batchedWrites = fewer * traffic.batchedWrites / seen;
    use.commits = Math.min(fewer * traffic.commits / seen, commitsAtMost(step, use));
    use.otherTrips = fewer * traffic.otherTrips / seen;
    use.findNanos = traffic.findNanos;
    use.scan = traffic.scan;

    double driver = times.cpuNanosPerRow() * (1 - ownShare) * fewer;
    StepTimes full =
        new StepTimes(
            times.sampleRows(),
            times.cpuNanosPerRow() * ownShare + driver + DatabasePrices.driverNanos(use),
            DatabasePrices.stockNanos(use),
            times.fixedNanos(),
            times.noise());
    return new StepProfile(rows, full, run.columns, use);
  }

  /** A small sample has its last commit, however few rows that holds. */
  private static double commitsAtMost(Step step, DatabaseUse use) {
    return (use.writes + use.batchedWrites) / Math.max(1, step.xml().number("commit", 1));
  }

  /** A cache that is smaller than a set of keys drawn at random misses in proportion. */
  private static double queriesAt(double rows, Traffic traffic, int cacheSize) {
    Map.Entry<Long, Long> last = traffic.queriesByRows.lastEntry();
    double queries = grown(rows, traffic.queriesByRows);
    double keys = grown(rows, traffic.newKeysByRows);
    boolean recur = keys < RECURRING * rows * last.getValue() / last.getKey();
    return cacheSize > 0 && recur
        ? Math.max(queries, rows * (1 - cacheSize / Math.max(1, keys)))
        : queries;
  }

  private static int cacheSize(Step step) {
    return step.xml().number("cache_size", 0);
  }

  private static double grown(double rows, NavigableMap<Long, Long> countsByRows) {
    NavigableMap<Long, Long> spaced = new TreeMap<>();
    for (Map.Entry<Long, Long> at = countsByRows.lastEntry();
        at != null;
        at = countsByRows.floorEntry(at.getKey() / SPACING)) {
      spaced.put(at.getKey(), at.getValue());
    }
    return GroupCount.at(rows, spaced);
  }
}
