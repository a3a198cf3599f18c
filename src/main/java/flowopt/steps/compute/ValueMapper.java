package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.List;

/** Value mapper, into a new String field or in place. */
final class ValueMapper implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    List<Element> pairs = xml.all("fields/field");
    if (pairs.stream().filter(pair -> pair.text("source_value").isEmpty()).count() > 1) {
      step.canThrow("it maps the empty value twice");
    }
    step.matchesTextOf(step.fields().require(step.resolve(xml.text("field_to_use"))));
    if (xml.text("target_field").isEmpty()) {
      Column column = step.fields().read(xml.text("field_to_use"));
      Literals.parse(step, column, xml.text("non_match_default"), "");
      pairs.forEach(pair -> Literals.parse(step, column, pair.text("target_value"), ""));
      Texts.format(step, column);
      step.fields().overwrite(column.name(), Overwritten.converted(column.shape()));
    } else {
      Texts.format(step, step.fields().read(xml.at("field_to_use")));
      // An empty target is stored as null.
      step.fields().append(xml.text("target_field"), Shape.of(STRING).with(Trait.EXACT).shared());
    }
  }
}
