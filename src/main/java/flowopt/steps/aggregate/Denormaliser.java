package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Parsers;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Row denormaliser. The fields that it does not name come from the last row of each run. */
final class Denormaliser implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().mayBeNone();
    List<Element> targets = step.xml().all("fields/field");
    Keys.handleRuns(step);
    step.rows().drops();
    step.canThrow("it converts values to the types of its target fields");
    Set<String> used = new LinkedHashSet<>();
    Column key = step.fields().read(step.resolve(step.xml().text("key_field")));
    step.matchesTextOf(key);
    used.add(key.key());
    Parsers parsers = new Parsers(step);
    for (Element target : targets) {
      Column source = step.fields().read(step.resolve(target.text("field_name")));
      parsers.convert(source, FieldType.named(target.text("target_type")));
      used.add(source.key());
    }
    used.forEach(step.fields()::remove);
    for (Element target : targets) {
      FieldType type = FieldType.named(target.text("target_type"));
      // Joined values are text, whatever the field's type says.
      boolean joins = target.text("target_aggregation_type").matches("(?i)CONCAT.*");
      step.fields()
          .append(
              target.text("target_name"),
              joins && type != FieldType.STRING ? Shape.UNKNOWN : Shape.of(type));
    }
  }
}
