package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.INTEGER;

import flowopt.ktr.Step;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Shape;
import java.util.Optional;

/** Add sequence, from a counter or a database. */
public final class Sequence implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    step.rows().dependsOnSequence("it numbers the rows");
    if (step.xml().flag("use_database")) {
      step.hasSideEffects("it advances a database sequence");
      step.isVolatile();
    }
    step.fields().append(step.xml().text("valuename"), Shape.of(INTEGER));
  }

  /** The name under which Kettle keeps the step's counter, if it is an Add sequence with one. */
  public static Optional<String> counterOf(Step step) {
    if (!step.is("Sequence") || !step.xml().flag("use_counter")) {
      return Optional.empty();
    }
    String name = step.xml().text("counter_name");
    return Optional.of(name.isEmpty() ? step.xml().text("valuename") : name);
  }
}
