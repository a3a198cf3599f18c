package flowopt.steps.compute;

import flowopt.steps.Declaration;
import flowopt.steps.StepType;

/** Add constants. It parses its values before the run, so no row can make it fail. */
final class Constant implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    step.optionalParts(
        step.xml().all("fields/field"),
        field ->
            step.fields().appendRenaming(field.text("name"), Literals.constant(field).shared()));
  }
}
