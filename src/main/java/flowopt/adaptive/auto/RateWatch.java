package flowopt.adaptive.auto;

import java.util.Arrays;

/**
 * Notices when the rate of some event changes. Recent trials are compared with all before them, in
 * blocks of several lengths: a short block shows a large change soon, a long one a small change.
 */
final class RateWatch {
  private static final int[] BLOCK_TRIALS = {4, 16, 128, 1024, 8192};

  /** The G statistic that chance exceeds in about one test in ten million. */
  private static final double ALARM = 28;

  private final long[] trialsBefore = new long[BLOCK_TRIALS.length];
  private final long[] hitsBefore = new long[BLOCK_TRIALS.length];
  private final double leastChange;
  private long trials;
  private long hits;

  /** On a long stream any difference becomes significant, so those up to this one are ignored. */
  RateWatch(double leastChange) {
    this.leastChange = leastChange;
  }

  boolean changedAfter(boolean hit) {
    return changedAfter(1, hit ? 1 : 0);
  }

  /** Adds trials, and says whether the rate is no longer what it was. */
  boolean changedAfter(long moreTrials, long moreHits) {
    trials += moreTrials;
    hits += moreHits;
    boolean changed = false;
    long judgedFrom = 0;
    for (int i = 0; i < BLOCK_TRIALS.length && trials - trialsBefore[i] >= BLOCK_TRIALS[i]; i++) {
      // Many trials at once end several blocks that began together.
      if (trialsBefore[i] != judgedFrom) {
        judgedFrom = trialsBefore[i];
        changed |= differsSince((double) judgedFrom, (double) hitsBefore[i]);
      }
      trialsBefore[i] = trials;
      hitsBefore[i] = hits;
    }
    return changed;
  }

  /** Whether fewer than half of the trials so far came out this way. */
  boolean isRare(boolean hit) {
    return 2 * (hit ? hits : trials - hits) < trials;
  }

  void forget() {
    trials = 0;
    hits = 0;
    Arrays.fill(trialsBefore, 0);
    Arrays.fill(hitsBefore, 0);
  }

  private boolean differsSince(double oldTrials, double oldHits) {
    double newTrials = trials - oldTrials;
    double newHits = hits - oldHits;
    double gap = newHits * oldTrials - oldHits * newTrials;
    if (Math.abs(gap) <= leastChange * oldTrials * newTrials) {
      return false;
    }
    // G is at most twice Pearson's statistic, which needs no logarithm and settles most cases.
    if (2 * gap * gap * trials <= ALARM * oldTrials * newTrials * hits * (trials - hits)) {
      return false;
    }
    double apart = logLikelihood(oldTrials, oldHits) + logLikelihood(newTrials, newHits);
    return 2 * (apart - logLikelihood((double) trials, (double) hits)) > ALARM;
  }

  private static double logLikelihood(double trials, double hits) {
    double misses = trials - hits;
    return hits == 0 || misses == 0
        ? 0
        : hits * Math.log(hits / trials) + misses * Math.log(misses / trials);
  }
}
