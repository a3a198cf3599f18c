package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.List;
import java.util.Optional;

/** Regex evaluation: a flag for the match, and a field for each group. */
final class RegexEval implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    Texts.format(step, step.fields().read(xml.text("matcher")));
    String script = (xml.flag("comment") ? "(?x)" : "") + xml.text("script");
    Optional<Integer> groups =
        Texts.match(
            step, xml.flag("usevar") ? step.variables().settled(script) : Optional.of(script));
    boolean captures = xml.flag("allowcapturegroups");
    if (!xml.text("resultfieldname").isEmpty() || !captures) {
      write(step, xml.text("resultfieldname"), BOOLEAN, "");
    }
    if (captures) {
      List<Element> fields = xml.all("fields/field");
      if (!groups.equals(Optional.of(fields.size()))) {
        step.canThrow("its fields and its groups may differ in number");
      }
      fields.forEach(field -> capture(step, field));
    }
  }

  private static void capture(Declaration step, Element field) {
    FieldType type = FieldType.named(field.text("type"));
    if (type != STRING) {
      step.canThrow("it converts the text for " + Names.quote(field.text("name")));
    }
    write(step, field.text("name"), type, field.text("trimtype"));
  }

  /** A replaced field keeps its storage, its flags and, where nothing matches, its old value. */
  private static void write(Declaration step, String name, FieldType type, String trimType) {
    Schema row = step.fields().current();
    if (!step.xml().flag("replacefields") || !row.find(name).isPresent()) {
      step.fields().append(name, Shape.of(type).trimmed(trimType));
      return;
    }
    Column old = step.fields().read(name);
    boolean intact = old.type() == type && !old.shape().has(Trait.LAZY);
    if (!intact) {
      step.canThrow("it replaces " + old + ", whose type or storage may differ");
    }
    Shape shape = Overwritten.retyped(old.shape(), intact ? type : UNKNOWN).trimmed(trimType);
    if (row.lists(name)) {
      step.fields().overwrite(name, shape);
    } else {
      // Among unlisted columns the field may be new, and then it changes the layout.
      step.fields().append(name, shape);
    }
  }
}
