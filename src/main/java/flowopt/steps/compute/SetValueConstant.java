package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Set field value to a constant. It never looks at the old value. */
final class SetValueConstant implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    List<Element> entries = step.xml().all("fields/field");
    Set<String> names = new HashSet<>();
    for (Element entry : entries) {
      Column column = step.fields().require(entry.text("name"));
      names.add(column.key());
      if (!entry.flag("set_empty_string")) {
        Literals.parse(step, column, entry.text("value"), entry.text("mask"));
      }
      step.fields().overwrite(column.name(), Overwritten.converted(column.shape()));
    }
    if (entries.isEmpty() || names.size() < entries.size()) {
      step.canThrow("it lists no field, or one field twice");
    }
  }
}
