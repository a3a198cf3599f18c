package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.steps.field.Aspect;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.EnumSet;

/** The shapes of fields that get new values but keep their metadata, such as comparison flags. */
final class Overwritten {
  private Overwritten() {}

  /** The field now holds converted values of its own type. */
  static Shape converted(Shape old) {
    return retyped(old, old.type()).with(Trait.LAZY, false);
  }

  /** As {@link #converted}, by a step that fails unless the field is a String. */
  static Shape text(Shape old) {
    return retyped(old, STRING).with(Trait.LAZY, false);
  }

  /** The values may not be of the class that the metadata promises, so any read can throw. */
  static Shape unreliable(Shape old) {
    return retyped(old, UNKNOWN);
  }

  /** A step stored converted values, but left the field marked as lazy if it was. */
  static Shape storageUnchanged(Shape old) {
    return old.has(Trait.LAZY) ? unreliable(old) : converted(old);
  }

  /** The same flags on values of another type. */
  static Shape retyped(Shape old, FieldType type) {
    Shape shape = Shape.of(type).withDoubtsOf(old);
    for (Aspect aspect : EnumSet.of(Aspect.TRIM, Aspect.PADDING)) {
      shape = shape.stating(aspect, old.state(aspect));
    }
    return shape;
  }
}
