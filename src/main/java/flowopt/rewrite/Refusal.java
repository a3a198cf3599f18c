package flowopt.rewrite;

import flowopt.analysis.Hold;
import flowopt.ktr.Names;

/** Something that a step cannot do, and why. */
public final class Refusal {
  private final String step;
  private final String wish;
  private final Hold hold;

  public Refusal(String step, String wish, Hold hold) {
    this.step = step;
    this.wish = wish;
    this.hold = hold;
  }

  public String step() {
    return step;
  }

  /** Completes "The step cannot". */
  public String wish() {
    return wish;
  }

  public Hold hold() {
    return hold;
  }

  @Override
  public String toString() {
    return Names.quote(step) + " cannot " + wish + ": " + hold.reason();
  }
}
