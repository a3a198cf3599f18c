package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Part;
import flowopt.steps.StepType;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import java.util.Iterator;
import java.util.List;

/** String operations and Strings cut: each entry edits a String in place or into a new field. */
final class TextEdit implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    List<Element> entries = step.xml().all("fields/field");
    if (step.xml().text("type").equalsIgnoreCase("StringCut")
        || entries.stream().anyMatch(TextEdit::mayUnescape)) {
      step.fields().cutText();
    }
    // Every entry sees the row as it came in.
    if (entries.stream().anyMatch(TextEdit::isInPlace)) {
      entries.forEach(entry -> read(step, entry));
      entries.forEach(entry -> write(step, entry));
    } else {
      Iterator<Part> parts = step.optionalParts(entries, entry -> read(step, entry)).iterator();
      entries.forEach(entry -> step.within(parts.next(), () -> write(step, entry)));
    }
  }

  /** A numbered entity can spell half a character. Kettle also takes the words of its dialog. */
  private static boolean mayUnescape(Element entry) {
    return !entry.text("mask_xml").matches("(?i)|none|(use )?cdata|escape ?(xml|html|sql)");
  }

  static Column read(Declaration step, Element entry) {
    Element tag = entry.at("in_stream_name");
    Column column = isInPlace(entry) ? step.fields().read(tag.text()) : step.fields().read(tag);
    if (column.type() != STRING) {
      step.canThrow(column + " is not a String");
    }
    step.fields().ignores(column, Aspect.FLAGS);
    return column;
  }

  static void write(Declaration step, Element entry) {
    if (isInPlace(entry)) {
      Column old = step.fields().require(entry.text("in_stream_name"));
      step.fields().overwrite(old.name(), Overwritten.text(old.shape()));
    } else {
      step.fields().append(entry.text("out_stream_name"), Shape.of(STRING));
    }
  }

  static boolean isInPlace(Element entry) {
    return entry.text("out_stream_name").isEmpty();
  }
}
