package flowopt.accelerator;

/** Chooses between a way that is usually faster and one that is never slow, by their times. */
public final class Choice {
  private static final int MOST_DOUBLINGS = 10;

  private double steadyNanos = Double.NaN;
  private int losses;
  private long turnsToSkip;

  /** Whether this turn goes to the way that is usually faster. */
  public boolean triesFaster() {
    return turnsToSkip-- <= 0;
  }

  public void steadyTook(double nanosEach) {
    steadyNanos = nanosEach;
  }

  /** The worse and the more often it loses, the longer it rests. */
  public void fasterTook(double nanosEach, double steadyGuess) {
    double ratio = nanosEach / Math.max(1, Double.isNaN(steadyNanos) ? steadyGuess : steadyNanos);
    losses = ratio > 1 ? Math.min(MOST_DOUBLINGS, losses + 1) : 0;
    turnsToSkip = losses == 0 ? 0 : (long) Math.ceil(ratio * (1 << losses) / 4);
  }
}
