package flowopt.steps.script;

import org.mozilla.javascript.ast.AstNode;

/** Ends the analysis of a script. The message completes "The step stays because". */
public final class NotUnderstood extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean mayHaveEffects;

  NotUnderstood(String reason, boolean mayHaveEffects) {
    super(reason, null, false, false);
    this.mayHaveEffects = mayHaveEffects;
  }

  /** The code at the node does something that is not followed, but stays inside the step. */
  static NotUnderstood at(AstNode node, String what) {
    return new NotUnderstood(Code.describe(node, what), false);
  }

  /** The code at the node may do anything at all. */
  static NotUnderstood escapeAt(AstNode node, String what) {
    return new NotUnderstood(Code.describe(node, what), true);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** Whether running the script may change something outside the flow. */
  public boolean mayHaveEffects() {
    return mayHaveEffects;
  }
}
