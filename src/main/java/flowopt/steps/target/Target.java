package flowopt.steps.target;

import flowopt.steps.Declaration;
import flowopt.steps.Named;

/** How targets read fields. They read by fixed names, since a name often shows in the output. */
final class Target {
  private Target() {}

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
