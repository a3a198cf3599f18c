package flowopt.profile.run;

import java.io.Serializable;

/** Why the engine would not run a step. The reason completes "Not run, since". */
public final class Refusal implements Serializable {
  private static final long serialVersionUID = 1L;

  public final String reason;

  /** Whether it may write for each row that it gets, which makes the step a target. */
  public final boolean writesRows;

  private Refusal(String reason, boolean writesRows) {
    this.reason = reason;
    this.writesRows = writesRows;
  }

  public static Refusal ofQuery(String reason) {
    return new Refusal(reason, true);
  }

  public static Refusal ofConnection(String reason) {
    return new Refusal(reason, false);
  }
}
