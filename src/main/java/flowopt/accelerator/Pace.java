package flowopt.accelerator;

import java.util.concurrent.TimeUnit;

/**
 * Keeps reading ahead from costing more than it saves. Each answer earns the time of a stock query,
 * each request for answers spends its own, and nothing is requested on an empty account.
 */
public final class Pace {
  private static final int FIRST_WINDOW = 64;
  private static final int SMALLEST_WINDOW = 8;
  private static final int LARGEST_WINDOW = 1024;

  /** The first requests run cold code. */
  private static final long FIRST_CREDIT = TimeUnit.MILLISECONDS.toNanos(100);

  private static final long MOST_CREDIT = TimeUnit.SECONDS.toNanos(1);

  /** A stock query earns this part of its time, so that hopeless trials cost at most 2%. */
  private static final int TRIAL_SHARE = 50;

  private long credit = FIRST_CREDIT;
  private int window = FIRST_WINDOW;

  public boolean allowsRequest() {
    return credit > 0;
  }

  public void spent(long nanos) {
    credit -= nanos;
  }

  public void saved(long nanos) {
    credit = Math.min(MOST_CREDIT, credit + nanos);
  }

  public void ranAsStock(long nanos) {
    saved(nanos / TRIAL_SHARE);
  }

  /** How many rows to look ahead next. */
  public int window() {
    return window;
  }

  /** A window of so many rows is over, after the step has reached so many of them. */
  public void ended(int rows, int reached) {
    window = Math.max(SMALLEST_WINDOW, 2 * reached >= rows ? 2 * window : window / 2);
    window = Math.min(LARGEST_WINDOW, window);
  }
}
