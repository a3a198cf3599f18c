package flowopt.steps.compute;

import static flowopt.steps.FieldType.INTEGER;

import flowopt.steps.Declaration;
import flowopt.steps.Shape;
import flowopt.steps.StepType;

/** Add sequence, from a counter or a database. */
final class Sequence implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().dependsOnSequence("it numbers the rows");
    if (step.xml().flag("use_database")) {
      step.hasSideEffects("it advances a database sequence");
      step.isVolatile();
    }
    step.fields().append(step.xml().text("valuename"), Shape.of(INTEGER));
  }
}
