package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.FieldType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Add constants. It parses its values before the run, so no row can make it fail. */
final class Constant implements StepType {

  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    List<Element> fields = step.xml().all("fields/field");
    Consumer<Element> append =
        field ->
            step.fields().appendRenaming(field.text("name"), Literals.constant(field).shared());
    if (inherits(fields, FieldType.DATE, "format")
        || Stream.of("format", "decimal", "group", "currency")
            .anyMatch(tag -> inherits(fields, FieldType.NUMBER, tag))) {
      fields.forEach(append);
    } else {
      step.optionalParts(fields, append);
    }
  }

  /** One parser reads all values of the type, and keeps a setting that a later field leaves out. */
  private static boolean inherits(List<Element> fields, FieldType type, String tag) {
    boolean isSet = false;
    for (Element field : fields) {
      if (FieldType.named(field.text("type")) == type) {
        if (isSet && field.text(tag).isEmpty()) {
          return true;
        }
        isSet = !field.text(tag).isEmpty();
      }
    }
    return false;
  }
}
