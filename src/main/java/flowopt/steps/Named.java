package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.steps.field.Shape;

/** Fields that a step uses only if an optional tag names them. */
public final class Named {
  private Named() {}

  /** Reads the field, by a name that must not change. */
  public static void read(Declaration step, Element nameTag) {
    if (!nameTag.text().isEmpty()) {
      step.fields().read(step.resolve(nameTag.text()));
    }
  }

  /** As {@link #read(Declaration, Element)}, for a tag of the step itself. */
  public static void read(Declaration step, String path) {
    read(step, step.xml().at(path));
  }

  /** Adds the field that the step's tag at the path names. */
  public static void append(Declaration step, String path, Shape shape) {
    if (!step.xml().text(path).isEmpty()) {
      step.fields().append(step.xml().text(path), shape);
    }
  }
}
