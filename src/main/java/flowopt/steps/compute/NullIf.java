package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape.Trait;

/** Null if. */
final class NullIf implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    for (Element entry : step.xml().all("fields/field")) {
      Column column = step.fields().read(entry.text("name"));
      Literals.parse(step, column, entry.text("value"), "");
      if (column.shape().has(Trait.LAZY)) {
        step.canThrow("it cannot compare " + column + ", which is converted lazily");
      }
      step.fields().overwrite(column.name(), column.shape());
    }
  }
}
