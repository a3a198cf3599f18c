package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Rows;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import java.util.List;

/** Unique rows, which keeps the first row of each run. A key ignores case unless it says N. */
final class Unique implements StepType {
  @Override
  public void declare(Declaration step) {
    List<Element> fields = step.xml().all("fields/field");
    List<Column> read = Keys.read(step, fields);
    step.rows().mayBeNone();
    for (int i = 0; i < fields.size(); i++) {

      boolean ignoresCase = !fields.get(i).text("case_insensitive").equalsIgnoreCase("N");
      step.fields().stamp(read.get(i), old -> Keys.ignoringCase(old, ignoresCase));
    }
    Schema row = step.fields().current();
    if (fields.isEmpty()) {
      step.fields().readAll();
    }
    if (fields.isEmpty() && row.isOpen()) {
      step.rows().drops();
      step.rows().dependsOnSequence("it compares whole rows with their neighbours");
    } else {
      List<Column> keys = fields.isEmpty() ? row.columns() : Keys.now(step, read);
      Keys.keepFirst(step, keys, Rows.Keyed.ADJACENT);
    }
    if (step.xml().flag("count_rows")) {
      if (fields.isEmpty()) {
        // It compares the counter too, before it has made room for one.
        step.rows().seesSpareSlots();
      }
      step.fields().append(step.xml().text("count_field"), Shape.of(FieldType.INTEGER));
    }
  }
}
