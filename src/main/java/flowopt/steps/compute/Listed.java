package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.field.Column;
import java.util.List;

/** The usual list of field names, in which no name at all means every field. */
final class Listed {
  private Listed() {}

  static List<Column> readOrAll(Declaration step) {
    List<Element> entries = step.xml().all("fields/field");
    if (!entries.isEmpty()) {
      return step.fields().readEach(entries, "name");
    }
    step.fields().readAll();
    return step.fields().current().columns();
  }
}
