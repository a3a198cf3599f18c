package flowopt.adaptive.auto;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Lineup;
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

  /** A timing is uncertain by as much as this many readings of the clock. */
  private static final double JITTER_READINGS = 2;

  /** A smaller change in a drop rate is not worth acting on. */
  private static final double LEAST_DROP_CHANGE = 0.05;

  /** Cold caches and a busy neighbour make up to about this share of timings unusual. */
  private static final double LEAST_TIME_CHANGE = 0.3;

  /** What reading the counts takes for each filter, with the caches as cold as it finds them. */
  private static final double READING_NANOS = 100;

  private static final int LEAST_BETWEEN_READINGS = 256;
  private static final int MOST_BETWEEN_READINGS = 1 << 16;

  /** Ever rarer readings get ever dearer, so in a long calm they are this part of it apart. */
  private static final double LEAST_PART_OF_CALM = 1.0 / 256;

  private final Lineup lineup;
  private final Costs costs;
  private final Watches[] watches;
  private boolean ratesChanged;
  private boolean timesChanged;
  private boolean estimateMoved;
  private long suspects;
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

    /** Zero until the filter has been timed. Once settled, held still until the next change. */
    double usualNanos;

    boolean settled;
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

  /**
   * For right after the filter was timed.
   *
   * @param warm whether the row before was timed too. A lone timing finds the caches the colder the
   *     rarer it is, so it can raise a suspicion but is no evidence.
   */
  void seeTime(int filter, boolean warm) {
    Watches watch = watches[filter];
    double estimate = costs.of(filter) + costs.readNanos();
    boolean settled = costs.isSettled(filter);
    if (!watch.settled && (watch.usualNanos == 0 || isFarFrom(estimate, watch.usualNanos))) {
      estimateMoved |= watch.usualNanos > 0;
      watch.usualNanos = estimate;
      watch.slow.forget();
      watch.quick.forget();
    }
    watch.settled = settled;
    boolean slow = isFarAbove(costs.latest(filter), watch.usualNanos);
    boolean quick = isFarAbove(watch.usualNanos, costs.latest(filter));
    if (warm || !settled) {
      timesChanged |= watch.slow.changedAfter(slow);
      timesChanged |= watch.quick.changedAfter(quick);
    }
    boolean surprise =
        settled ? watch.slow.isRare(slow) || watch.quick.isRare(quick) : slow || quick;
    suspects = surprise ? suspects | 1L << filter : suspects & ~(1L << filter);
  }

  /**
   * Whether a time that rested on few samples has been corrected by much since this was last asked.
   */
  boolean takeCorrection() {
    boolean taken = estimateMoved;
    estimateMoved = false;
    return taken;
  }

  /** The filters whose last time was a surprise. Timing them again at once settles the matter. */
  long suspects() {
    return timesChanged ? 0 : suspects;
  }

  private boolean isFarFrom(double nanos, double other) {
    return isFarAbove(nanos, other) || isFarAbove(other, nanos);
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
   * the next change is as many rows off as the last.
   */
  int rowsToNextReading(long calm) {
    double rows = Math.sqrt(2 * READING_NANOS * lineup.size() * calm / costs.total());
    rows = Math.max(rows, LEAST_PART_OF_CALM * calm);
    return (int) Math.max(LEAST_BETWEEN_READINGS, Math.min(MOST_BETWEEN_READINGS, rows));
  }

  /** Whether what was learnt should be thrown away now. */
  boolean isChangeDue() {
    return (ratesChanged || timesChanged) && lineup.rows() - lastChangeRow >= patience;
  }

  boolean ratesChanged() {
    return ratesChanged;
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
        watch.usualNanos = 0;
        watch.settled = false;
      }
    }
    suspects = 0;
    ratesChanged = false;
    timesChanged = false;
  }
}
