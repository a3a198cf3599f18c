package flowopt.steps.reshape;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Regexes;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import java.util.List;

/** The steps that cut a text field at a delimiter. */
final class Splitters {
  private Splitters() {}

  /** Split fields, which puts the parts where the field was. */
  static void toFields(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    List<Element> parts = xml.all("fields/field");
    Column text = requireText(step, step.fields().read(step.resolve(xml.text("splitfield"))));
    if (parts.isEmpty() || xml.text("delimiter").isEmpty()) {
      step.notUnderstood("it needs a delimiter and a new field");
      return;
    }
    if (!parts.get(0).text("id").isEmpty() || !xml.text("enclosure").isEmpty()) {
      step.canThrow("with IDs it fails on a null, and with an enclosure on a lone delimiter");
    }
    int listedAt = step.fields().current().indexOf(text.name());
    step.fields().remove(text.name());
    int position = listedAt < 0 ? step.fields().current().columns().size() : listedAt;
    for (Element part : parts) {
      Shape shape = Shape.of(part.text("type")).trimmed(part.text("trimtype"));
      if (shape.type() != FieldType.STRING) {
        step.canThrow("it converts a part of " + text + " to " + shape.type().label());
      }
      int before = step.fields().current().columns().size();
      step.fields().insert(position, part.text("name"), shape);
      position += step.fields().current().columns().size() - before;
    }
  }

  /** Split field to rows, which gives a null one row. */
  static void toRows(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    requireText(step, step.fields().read(xml.at("splitfield")));
    if (xml.flag("delimiter_is_regex") && xml.text("delimiter").matches("(?s).*[({%].*")) {
      step.canThrow("a group in its regular expression can overflow the stack");
    }
    if (Regexes.mayMatchWithinCharacter(
        step.variables().settled(xml.text("delimiter")), xml.flag("delimiter_is_regex"))) {
      step.fields().cutText();
    }
    step.rows().multiplies();
    step.fields().append(xml.text("newfield"), Shape.of(FieldType.STRING));
    if (xml.flag("rownum")) {
      step.fields().append(xml.text("rownum_field"), Shape.of(FieldType.INTEGER));
      if (!xml.flag("resetrownumber")) {
        step.rows().dependsOnSequence("it numbers all the rows that it writes");
      }
    }
  }

  private static Column requireText(Declaration step, Column column) {
    step.fields().ignores(column, Aspect.FLAGS);
    step.fields().ignoresFormatOf(column);
    if (column.type() != FieldType.STRING) {
      step.canThrow(column + " is not known to be a String");
    }
    return column;
  }
}
