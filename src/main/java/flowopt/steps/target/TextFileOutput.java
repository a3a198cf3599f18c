package flowopt.steps.target;

import static flowopt.steps.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Column;
import flowopt.steps.Declaration;
import flowopt.steps.Shape;
import flowopt.steps.Shape.Trait;
import flowopt.steps.StepType;

/** Text file output. */
final class TextFileOutput implements StepType {
  @Override
  public void declare(Declaration step) {
    step.hasSideEffects("it writes a file");
    Target.readIf(step, "fileNameInField", "fileNameField");
    Target.readEachOrAll(step, "fields/field", "name");
    // Up to 8.1, and in the legacy step, the rows that go on carry the file's formats.
    for (Element field : step.xml().all("fields/field")) {
      Column column = step.fields().require(field.text("name"));
      Shape shape = column.shape();
      boolean exact = shape.has(Trait.EXACT) && shape.type() != STRING;
      step.fields().overwrite(column.name(), shape.with(Trait.EXACT, exact));
    }
  }
}
