package flowopt.steps;

import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.util.function.UnaryOperator;

/** A change to a field's metadata or storage that leaves its values as they are. */
public final class Restamp {
  private final Column before;
  private final Value after;
  private final UnaryOperator<Shape> change;

  Restamp(Column before, Value after, UnaryOperator<Shape> change) {
    this.before = before;
    this.after = after;
    this.change = change;
  }

  public Column before() {
    return before;
  }

  public Value after() {
    return after;
  }

  public Shape applyTo(Shape shape) {
    return change.apply(shape);
  }
}
