package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.NUMBER;
import static flowopt.steps.field.FieldType.STRING;

import flowopt.steps.Declaration;
import flowopt.steps.Parsers;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;

/** Number range. Without its input field it never ends, which {@code read} rules out. */
final class NumberRange implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Column input = step.fields().read(step.xml().at("inputField"));
    new Parsers(step).convert(input, NUMBER);
    if (input.type().isNumeric()) {
      step.fields().ignoresFormatOf(input);
    }
    if (!input.type().alwaysConvertsTo(NUMBER)) {
      step.canThrow("it turns " + input + " into a number");
    }
    step.fields().append(step.xml().text("outputField"), Shape.of(STRING).with(Trait.EXACT));
  }
}
