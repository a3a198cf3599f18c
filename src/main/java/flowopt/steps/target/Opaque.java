package flowopt.steps.target;

import flowopt.steps.Declaration;
import flowopt.steps.StepType;

/** A step that runs code which is not in the file or not read, and so may do anything. */
final class Opaque implements StepType {
  private final String reason;

  Opaque(String reason) {
    this.reason = reason;
  }

  @Override
  public void declare(Declaration step) {
    step.notUnderstood(reason);
    step.hasSideEffects(reason);
    step.writesTable("");
  }
}
