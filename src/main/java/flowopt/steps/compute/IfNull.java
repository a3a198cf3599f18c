package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.DATE;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.TIMESTAMP;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.List;

/** If field value is null: for listed fields, for all fields of some types, or for all. */
final class IfNull implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    if (xml.flag("selectFields")) {
      fillListed(step);
      return;
    }
    step.fields().readAll();
    if (step.fields().current().isOpen()) {
      step.notUnderstood("it fills fields that the file does not list");
    }
    for (Column column : step.fields().current().columns()) {
      if (xml.flag("selectValuesType")) {
        fillByType(step, column);
      } else {
        boolean date = column.type() == DATE || column.type() == TIMESTAMP;
        boolean empty = xml.flag("setEmptyStringAll") && !date;
        fill(step, column, xml.text("replaceAllByValue"), "", empty);
      }
    }
    if (xml.flag("selectValuesType") && !listsKnownTypes(xml.all("valuetypes/valuetype"))) {
      step.canThrow("its list of types is not valid");
    }
  }

  private static void fillListed(Declaration step) {
    List<Element> entries = step.xml().all("fields/field");
    if (entries.isEmpty()) {
      step.canThrow("it lists no field");
    }
    for (Element entry : entries) {
      Column column = step.fields().read(entry.text("name"));
      fill(step, column, entry.text("value"), entry.text("mask"), entry.flag("set_empty_string"));
    }
  }

  private static void fillByType(Declaration step, Column column) {
    for (Element entry : step.xml().all("valuetypes/valuetype")) {
      if (column.type() == UNKNOWN || column.type() == FieldType.named(entry.text("name"))) {
        boolean empty = entry.flag("set_type_empty_string");
        fill(
            step,
            step.fields().require(column.name()),
            entry.text("value"),
            entry.text("mask"),
            empty);
      }
    }
  }

  private static boolean listsKnownTypes(List<Element> entries) {
    return !entries.isEmpty()
        && entries.stream()
            .map(entry -> entry.text("name"))
            .allMatch(
                name -> !name.equals("unknown") && FieldType.named(name).label().equals(name));
  }

  private static void fill(
      Declaration step, Column column, String value, String mask, boolean setEmpty) {
    Shape shape = column.shape();
    if (shape.has(Trait.LAZY)) {
      step.canThrow("it cannot fill " + column + ", which is converted lazily");
      shape = Overwritten.unreliable(shape);
    } else if (setEmpty) {
      shape = Literals.emptied(shape);
    } else {
      Literals.parse(step, column, value, mask);
      boolean mayBeEmpty = !value.isEmpty() && step.variables().settled(value).orElse("").isEmpty();
      shape = shape.type() == STRING && mayBeEmpty ? shape.with(Trait.EXACT, false) : shape;
    }
    step.fields().overwrite(column.name(), shape);
  }
}
