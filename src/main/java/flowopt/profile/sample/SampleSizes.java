package flowopt.profile.sample;

import java.time.Duration;

/** Grows a sample in stages, so that a flow with a slow step stops at a size it can afford. */
public final class SampleSizes {
  public static final long FIRST = 100;
  public static final long DEFAULT = 100_000;

  private static final long[] GROWTH = {10, 3};

  /** Generous, since the smaller run that predicts it is colder. */
  private static final Duration RUN_TIME = Duration.ofSeconds(10);

  private SampleSizes() {}

  public static boolean affords(double runNanos) {
    return runNanos <= RUN_TIME.toNanos();
  }

  /** The largest growth that a run can afford, given the part of its time that would grow. */
  public static long next(long size, long growingNanos) {
    for (long factor : GROWTH) {
      long next = Math.min(DEFAULT, size * factor);
      if (affords((double) growingNanos * next / size)) {
        return next;
      }
    }
    return size;
  }
}
