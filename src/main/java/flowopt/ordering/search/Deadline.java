package flowopt.ordering.search;

import flowopt.ordering.Limit;

/** A running {@link Limit}, cheap enough to ask in an inner loop. */
public final class Deadline {
  /** Reading the clock takes as long as some dozens of steps. */
  private static final int STEPS_BETWEEN_LOOKS = 4096;

  private final long start;
  private final long nanos;
  private final long maxSteps;
  private long steps;
  private long nextLook;
  private boolean passed;

  public Deadline(long nanos) {
    this(System.nanoTime(), nanos, Long.MAX_VALUE);
  }

  private Deadline(long start, long nanos, long maxSteps) {
    this.start = start;
    this.nanos = nanos;
    this.maxSteps = maxSteps;
  }

  /** For work that is worth only so many steps. Steps, unlike time, are the same on each run. */
  public Deadline orAfter(long allowedSteps) {
    return new Deadline(start, nanos, allowedSteps);
  }

  /** Counts about this many steps of arithmetic, and says whether the search must stop. */
  public boolean passedAfter(int moreSteps) {
    steps += moreSteps;
    if (steps >= nextLook) {
      nextLook = steps + STEPS_BETWEEN_LOOKS;
      passed |=
          steps > maxSteps
              || System.nanoTime() - start >= nanos
              || Thread.currentThread().isInterrupted();
    }
    return passed;
  }

  /** Whether the search has been told to stop. */
  public boolean passed() {
    return passed;
  }

  /** Stops this search if the time is up, after work that counted its own steps. */
  public boolean passedByNow() {
    return passedAfter(STEPS_BETWEEN_LOOKS);
  }
}
