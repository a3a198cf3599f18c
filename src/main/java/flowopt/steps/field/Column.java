package flowopt.steps.field;

import flowopt.ktr.Names;
import org.jspecify.annotations.Nullable;

/** A field on a hop: its name there, its shape, and which value it holds. */
public final class Column {
  private final String name;
  private final String key;
  private final Shape shape;
  private final Value value;

  public Column(String name, Shape shape, Value value) {
    this.name = name;
    this.key = Names.key(name);
    this.shape = shape;
    this.value = value;
  }

  public String name() {
    return name;
  }

  /** The name as a map key. */
  public String key() {
    return key;
  }

  public Shape shape() {
    return shape;
  }

  public FieldType type() {
    return shape.type();
  }

  public Value value() {
    return value;
  }

  public Column named(String newName) {
    return new Column(newName, shape, value);
  }

  public Column shaped(Shape newShape) {
    return new Column(name, newShape, value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Column)) {
      return false;
    }
    Column that = (Column) other;
    return name.equals(that.name) && shape.equals(that.shape) && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return name.hashCode() * 31 + value.hashCode();
  }

  /** The name in quotes, for messages. */
  @Override
  public String toString() {
    return Names.quote(name);
  }
}
