package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.INTEGER;

import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Shape;

/** Add value fields changing sequence. */
final class FieldsChangeSequence implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Listed.readOrAll(step);
    step.rows().dependsOnSequence("it numbers the rows of each run of equal values");
    step.fields().append(step.xml().text("resultfieldName"), Shape.of(INTEGER));
  }
}
