package flowopt.rewrite;

import flowopt.analysis.Objection;
import flowopt.ktr.Names;

/** Something that a step cannot do, and why. */
public final class Refusal {
  private final String step;
  private final String wish;
  private final Objection hold;

  public Refusal(String step, String wish, Objection hold) {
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

  public Objection hold() {
    return hold;
  }

  @Override
  public String toString() {
    return Names.quote(step) + " cannot " + wish + ": " + hold.reason();
  }
}
