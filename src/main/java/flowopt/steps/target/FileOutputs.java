package flowopt.steps.target;

import static flowopt.steps.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Column;
import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.Shape;
import flowopt.steps.Shape.Trait;

/** The steps that write files. They pass their rows on. */
final class FileOutputs {
  private static final String EFFECT = "it writes a file";
  private static final String FIELDS = "fields/field";

  private FileOutputs() {}

  /** Up to 8.1, and in the legacy step, the rows that go on carry the file's formats. */
  static void text(Declaration step) {
    Target.readIf(step, "fileNameInField", "fileNameField");
    writeFields(step, true);
  }

  /** The rows that go on carry the file's lengths. */
  static void xml(Declaration step) {
    writeFields(step, false);
  }

  private static void writeFields(Declaration step, boolean padsByLength) {
    step.hasSideEffects(EFFECT);
    Target.readEachOrAll(step, FIELDS, "name");
    for (Element field : step.xml().all(FIELDS)) {
      Column column = step.fields().require(field.text("name"));
      Shape old = column.shape();
      Shape shape = old.has(Trait.TRIMS) ? old : old.trimmed(field.text("trim_type"));
      boolean exact = shape.has(Trait.EXACT) && shape.type() != STRING;
      // Each later step would get such text padded or cut, unless it is a Java expression. A text
      // file of Kettle 8.1 does that to any field with a length, whatever its setting for padding.
      boolean pads =
          step.xml().flag("file/pad") || (padsByLength && field.number("length", -1) > 0);
      step.fields()
          .overwrite(
              column.name(),
              pads && old.type() == STRING
                  ? Shape.UNKNOWN.with(Trait.VOLATILE, old.has(Trait.VOLATILE))
                  : shape.with(Trait.EXACT, exact));
    }
  }

  static void excel(Declaration step) {
    step.hasSideEffects(EFFECT);
    Target.readEachOrAll(step, FIELDS, "name");
    Target.readEach(step, FIELDS, "commentField");
    Target.readEach(step, FIELDS, "commentAuthorField");
    Target.readEach(step, FIELDS, "hyperlinkField");
  }

  static void json(Declaration step) {
    String operation = step.xml().text("operation_type");
    if (!operation.equalsIgnoreCase("outputvalue")) {
      step.hasSideEffects(EFFECT);
    }
    if (!operation.equalsIgnoreCase("writetofile")) {
      step.notUnderstood("it packs blocks of rows into one");
    }
    Target.readEach(step, FIELDS, "name");
  }

  static void properties(Declaration step) {
    step.hasSideEffects(EFFECT);
    Named.read(step, "keyfield");
    Named.read(step, "valuefield");
    Target.readIf(step, "fileNameInField", "fileNameField");
  }

  static void wholeRows(Declaration step) {
    step.hasSideEffects(EFFECT);
    step.fields().readAll();
  }
}
