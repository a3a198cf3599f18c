package flowopt.ordering;

/** A running {@link Limit}, cheap enough to ask in an inner loop. */
final class Deadline {
  /** Reading the clock takes as long as some dozens of steps. */
  private static final int STEPS_BETWEEN_LOOKS = 4096;

  private final long start = System.nanoTime();
  private final long nanos;
  private int stepsLeft;
  private boolean passed;

  Deadline(long nanos) {
    this.nanos = nanos;
  }

  /** Counts about this many steps of arithmetic, and says whether the search must stop. */
  boolean passedAfter(int steps) {
    stepsLeft -= steps;
    if (stepsLeft <= 0) {
      stepsLeft = STEPS_BETWEEN_LOOKS;
      passed |= System.nanoTime() - start >= nanos || Thread.currentThread().isInterrupted();
    }
    return passed;
  }

  /** Whether the search has been told to stop. */
  boolean passed() {
    return passed;
  }
}
