package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.Masks;
import flowopt.steps.field.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Concat fields, which is a Text file output that writes each line into a field. */
final class ConcatFields implements StepType {
  private static final Pattern USUAL_ENCODING =
      Pattern.compile("(?i)|UTF-8|US-ASCII|ISO-8859-(1|2|15)|windows-125[0-4]");

  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    // The first copy to get a row works out the formats, while the others may already use them.
    step.racesWithItsCopies();
    Element xml = step.xml();
    boolean removes = xml.flag("ConcatFields/removeSelectedFields");
    List<Element> entries = xml.all("fields/field");
    if (entries.isEmpty()) {
      step.fields().readAll();
      step.canThrow("it turns every field into text");
      if (removes) {
        step.notUnderstood("it removes every field");
      }
    }
    Set<String> names = new HashSet<>();
    for (Element entry : entries) {
      Column column = step.fields().read(entry.text("name"));
      Texts.format(step, column);
      if (!Masks.canFormat(column.type(), entry.text("format"))) {
        step.canThrow("its format for " + column + " is not valid");
      }
      names.add(column.key());
    }
    if (!USUAL_ENCODING.matcher(xml.text("encoding")).matches()) {
      step.canThrow("its encoding may be missing");
    }
    if (xml.flag("header") || xml.flag("footer") || !xml.text("endedLine").isEmpty()) {
      String reason = "it adds rows for a header, a footer or an ending line";
      step.staysPut(reason);
      step.rows().dependsOnSequence(reason);
      step.rows().multiplies();
    }
    if (removes) {
      names.forEach(step.fields()::remove);
    }
    step.fields().append(xml.text("ConcatFields/targetFieldName"), Shape.of(STRING));
  }
}
