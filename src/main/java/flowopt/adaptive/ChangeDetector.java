package flowopt.adaptive;

import java.util.Arrays;

/**
 * Says when the stream has changed. Mostly that shows for free, in how many of the rows that reach
 * a filter it drops. A filter can also get better on rows that never reach it, which shows only in
 * profiles, or get slower or quicker, which shows only on the clock.
 */
final class ChangeDetector {
  /** Learning an order takes about this many rows to repay. */
  private static final int LEAST_PATIENCE = 1 << 11;

  private static final int MOST_PATIENCE = 1 << 20;

  /** A change within this many times the patience means that the stream is restless. */
  private static final int RESTLESS = 2;

  /** An evaluation is slow or quick if it differs from the filter's usual time by this factor. */
  private static final double UNUSUAL = 1.5;

  /**
   * A rare timing runs on cold caches, which can add as much as this many readings of the clock.
   */
  private static final double JITTER_READINGS = 4;

  /** A smaller change in a drop rate is not worth acting on. */
  private static final double LEAST_DROP_CHANGE = 0.05;

  /** Cold caches and a busy neighbour make up to about this share of timings unusual. */
  private static final double LEAST_TIME_CHANGE = 0.3;

  /** What reading the counts takes for each filter, with the caches as cold as it finds them. */
  private static final double READING_NANOS = 100;

  private static final int LEAST_BETWEEN_READINGS = 256;
  private static final int MOST_BETWEEN_READINGS = 8192;

  private final Lineup lineup;
  private final Costs costs;
  private final Watches[] watches;
  private boolean ratesChanged;
  private boolean timesChanged;
  private long lastChangeRow;

  /** Rows after a change in which no other is reported, so that bursts are averaged, not chased. */
  private long patience = LEAST_PATIENCE;

  /** All that is watched of one filter. */
  private static final class Watches {
    final RateWatch dropsInPlace = new RateWatch(LEAST_DROP_CHANGE);
    final RateWatch dropsInProfiles = new RateWatch(LEAST_DROP_CHANGE);
    final RateWatch slow = new RateWatch(LEAST_TIME_CHANGE);
    final RateWatch quick = new RateWatch(LEAST_TIME_CHANGE);
    long tested;
    long dropped;

    /** The set of filters before this one, on which its drop rate depends. */
    long predecessors;

    /** Held still from one change to the next. Zero until the filter has been timed. */
    double usualNanos;
  }

  ChangeDetector(Lineup lineup, Costs costs) {
    this.lineup = lineup;
    this.costs = costs;
    watches = new Watches[lineup.size()];
    Arrays.setAll(watches, filter -> new Watches());
  }

  void seeProfile(int filter, boolean dropped) {
    ratesChanged |= watches[filter].dropsInProfiles.changedAfter(dropped);
  }

  /** For when other rows will be profiled from now on. */
  void forgetProfiles() {
    for (Watches watch : watches) {
      watch.dropsInProfiles.forget();
    }
  }

  /** For right after the filter was timed. */
  void seeTime(int filter) {
    Watches watch = watches[filter];
    if (watch.usualNanos > 0) {
      timesChanged |= watch.slow.changedAfter(isFarAbove(costs.latest(filter), watch.usualNanos));
      timesChanged |= watch.quick.changedAfter(isFarAbove(watch.usualNanos, costs.latest(filter)));
    } else if (costs.isSettled(filter)) {
      watch.usualNanos = costs.of(filter) + costs.readNanos();
    }
  }

  private boolean isFarAbove(double nanos, double other) {
    return nanos > UNUSUAL * other + JITTER_READINGS * costs.readNanos();
  }

  /** Reads the lineup's counts. Call it before every reorder too. */
  void readCounts() {
    lineup.tally();
    long before = 0;
    for (int filter : lineup.filters) {
      Watches watch = watches[filter];
      if (watch.predecessors != before) {
        watch.predecessors = before;
        watch.dropsInPlace.forget();
      }
      ratesChanged |=
          watch.dropsInPlace.changedAfter(
              lineup.tested(filter) - watch.tested, lineup.dropped(filter) - watch.dropped);
      watch.tested = lineup.tested(filter);
      watch.dropped = lineup.dropped(filter);
      before |= 1L << filter;
    }
  }

  /**
   * Balances the time of the readings against the most that noticing a change late could cost, if
   * the next change is as far off as the last.
   */
  int rowsToNextReading() {
    long calm = lineup.rows() - lastChangeRow;
    double rows = Math.sqrt(2 * READING_NANOS * lineup.size() * calm / costs.total());
    return (int) Math.max(LEAST_BETWEEN_READINGS, Math.min(MOST_BETWEEN_READINGS, rows));
  }

  /** Whether what was learnt should be thrown away now. */
  boolean isChangeDue() {
    return (ratesChanged || timesChanged) && lineup.rows() - lastChangeRow >= patience;
  }

  boolean timesChanged() {
    return timesChanged;
  }

  /** Starts watching afresh. */
  void acknowledge() {
    patience =
        lineup.rows() - lastChangeRow < RESTLESS * patience
            ? Math.min(2 * patience, MOST_PATIENCE)
            : Math.max(patience / 2, LEAST_PATIENCE);
    lastChangeRow = lineup.rows();
    for (Watches watch : watches) {
      watch.dropsInPlace.forget();
      if (timesChanged) {
        watch.slow.forget();
        watch.quick.forget();
        watch.usualNanos = 0;
      }
    }
    ratesChanged = false;
    timesChanged = false;
  }
}
