package flowopt.steps.route;

import flowopt.steps.Declaration;
import flowopt.steps.Link;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape.Trait;

/** Filter rows. With no target named, the rows that pass go to all its hops. */
public final class FilterRows implements StepType {
  @Override
  public void declare(Declaration step) {
    declare(step, Condition.declare(step));
  }

  /** Declares a step that routes rows by a condition, with the target tags of Filter rows. */
  public static void declare(Declaration step, Condition condition) {
    step.rows().areMapped();
    boolean keepsTrue = step.sendsTo(step.xml().at("send_true_to"), Link.PASSED);
    boolean keepsFalse = step.sendsTo(step.xml().at("send_false_to"), Link.FAILED);
    if (!keepsTrue || !keepsFalse) {
      step.rows().drops();
    }
    condition
        .logic()
        .ifPresent(
            logic -> {
              step.rows().passBy(logic);
              step.performs("filter");
            });
    for (Column column : condition.reads()) {
      if (column.shape().has(Trait.DESCENDING)) {
        // The flag is cleared on one input only, in metadata that a sibling branch may share.
        step.editsItsInput();
        step.staysPut("it resets the descending flag that a sort put on " + column);
      }
    }
  }
}
