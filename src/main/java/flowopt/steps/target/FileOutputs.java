package flowopt.steps.target;

import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Digest;
import flowopt.steps.Named;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.EnumSet;

/** The steps that write files. They pass their rows on. */
final class FileOutputs {
  private static final String EFFECT = "it writes a file";
  private static final String FIELDS = "fields/field";

  private FileOutputs() {}

  /** Up to 8.1, and in the legacy step, the rows that go on carry the file's formats. */
  static void text(Declaration step) {
    Element xml = step.xml();
    Target.readIf(step, "fileNameInField", "fileNameField");
    // A fast dump prints each object by its own toString.
    if (xml.flag("file/fast_dump")) {
      step.rows().areMapped();
      step.rows().areRecorded();
    } else {
      Target.prints(step);
    }
    // Otherwise it empties its file before any step reads a row.
    if (xml.flag("file/append")
        || xml.flag("file/do_not_open_new_file_init")
        || xml.flag("fileNameInField")) {
      step.changesFiles();
    }
    writeFields(step, true);
  }

  /** The rows that go on carry the file's lengths. */
  static void xml(Declaration step) {
    record(step);
    writeFields(step, false);
  }

  private static void record(Declaration step) {
    Target.prints(step);
    step.changesFiles();
  }

  private static void writeFields(Declaration step, boolean padsByLength) {
    step.hasSideEffects(EFFECT);
    Target.readEachOrAll(step, FIELDS, "name");
    for (Element field : step.xml().all(FIELDS)) {
      // Each later step would get such text padded or cut, unless it is a Java expression. A text
      // file of Kettle 8.1 does that to any field with a length, whatever its setting for padding.
      boolean pads =
          step.xml().flag("file/pad") || (padsByLength && field.number("length", -1) > 0);
      String formats = Digest.of(field.copy(), step.xml().text("encoding"));
      step.fields()
          .stamp(
              step.fields().require(field.text("name")),
              old -> {
                Shape shape = old.restated(EnumSet.range(Aspect.PADDING, Aspect.ZONE), formats);
                String trim = old.trimmed(field.text("trim_type")).state(Aspect.TRIM);
                shape =
                    trim.equals(old.state(Aspect.TRIM))
                        ? shape
                        : shape.restated(EnumSet.of(Aspect.TRIM), trim);
                return old.type() != STRING
                    ? shape
                    : pads ? shape.untyped() : shape.with(Trait.EXACT, false);
              });
    }
  }

  static void excel(Declaration step) {
    record(step);
    step.hasSideEffects(EFFECT);
    Target.readEachOrAll(step, FIELDS, "name");
    Target.readEach(step, FIELDS, "commentField");
    Target.readEach(step, FIELDS, "commentAuthorField");
    Target.readEach(step, FIELDS, "hyperlinkField");
  }

  static void json(Declaration step) {
    record(step);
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
    Target.takesValues(step);
    step.changesFiles();
    step.hasSideEffects(EFFECT);
    Named.read(step, "keyfield");
    Named.read(step, "valuefield");
    Target.readIf(step, "fileNameInField", "fileNameField");
  }

  static void wholeRows(Declaration step) {
    step.rows().areMapped();
    step.rows().areRecorded();
    step.changesFiles();
    step.hasSideEffects(EFFECT);
    step.fields().readAll();
  }
}
