package flowopt.steps.target;

import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.field.Aspect;
import flowopt.steps.source.Encodings;
import java.util.EnumSet;

/** How targets read fields. They read by fixed names, since a name often shows in the output. */
final class Target {
  private Target() {}

  /** The step takes each row's values by their metadata, and passes the row on. */
  static void takesValues(Declaration step) {
    step.rows().areMapped();
    step.fields().ignores(Aspect.IDENTITY);
  }

  /** As {@link #takesValues}, for a step that compares nothing and only writes the rows down. */
  static void records(Declaration step) {
    takesValues(step);
    step.rows().areRecorded();
    step.fields().ignores(Aspect.FLAGS);
  }

  /** As {@link #records}, for a step that writes dates by a mask, which ends at milliseconds. */
  static void prints(Declaration step) {
    records(step);
    step.fields().ignores(Aspect.OBJECT);
    // Such an encoding writes half a character as "?", as a spill does.
    if (step.xml().text("type").matches("(?i)TextFileOutput.*")
        && Encodings.keepsAscii(step.xml())) {
      step.fields().ignores(EnumSet.of(Aspect.HALF_CHARACTERS));
    }
  }

  /** Reads the fields named by a tag of each element at the path. */
  static void readEach(Declaration step, String path, String tag) {
    step.xml().all(path).forEach(entry -> Named.read(step, entry.at(tag)));
  }

  /** As {@link #readEach}, where an empty list stands for every field. */
  static void readEachOrAll(Declaration step, String path, String tag) {
    if (step.xml().all(path).isEmpty()) {
      step.fields().readAll();
    }
    readEach(step, path, tag);
  }

  /** Reads the field named at the path if the flag is set. */
  static void readIf(Declaration step, String flag, String path) {
    if (step.xml().flag(flag)) {
      Named.read(step, path);
    }
  }
}
