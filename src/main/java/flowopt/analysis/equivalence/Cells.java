package flowopt.analysis.equivalence;

import flowopt.ktr.Names;
import flowopt.steps.Digest;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The cells of a stream's columns. One step after another changes them, so a fork needs a copy. */
final class Cells {
  private final Map<Value, Cell> byValue = new HashMap<>();

  /** Where the columns come from that no step lists. */
  private String origin;

  /** What may have copied their objects since. */
  private String copiers = "";

  /** What may have written them to disk since. */
  private String spills = "";

  Cells(String origin) {
    this.origin = origin;
  }

  /** Each column holds a value of its own, of which only the origin is known. */
  static Cells opaque(String origin, Schema schema) {
    Cells cells = new Cells(origin);
    for (Column column : schema.columns()) {
      cells.put(column.value(), new Cell(Term.opaque(origin, column.key()), column.shape()));
    }
    return cells;
  }

  Cells copy() {
    Cells copy = new Cells(origin);
    copy.byValue.putAll(byValue);
    copy.copiers = copiers;
    copy.spills = spills;
    return copy;
  }

  Cell get(Column column, Schema schema) {
    Cell cell = byValue.get(column.value());
    if (cell != null) {
      return cell;
    }
    // If an unlisted field has the name x, this x_1 may be what some step added as x.
    List<Term> namesakes = new ArrayList<>();
    for (Column listed : schema.columns()) {
      Cell added = byValue.get(listed.value());
      if (added != null && Names.isNumbered(column.key(), listed.key())) {
        namesakes.add(added.term);
      }
    }
    Shape shape =
        copiers.isEmpty() ? column.shape() : column.shape().disturbed(Aspect.OBJECT, copiers);
    return new Cell(
        Term.opaque(origin, column.value().fieldKey(), namesakes),
        spills.isEmpty() ? shape : spilt(shape, spills));
  }

  private static Shape spilt(Shape shape, String cause) {
    return shape.mayHoldHalfCharacters()
        ? shape.restated(EnumSet.of(Aspect.HALF_CHARACTERS), cause)
        : shape;
  }

  void put(Value value, Cell cell) {
    byValue.put(value, cell);
  }

  /** A step has added columns that it does not list. */
  void open(String cause) {
    origin = Digest.of(origin, cause);
  }

  /** Each object is replaced by a copy. */
  void copyObjects() {
    spoil("copied");
    changeObjects(Shape::withFreshObjects, "copied");
  }

  /** Kettle's copy of a row holds the same dates. */
  void copyRows() {
    changeObjects(
        shape ->
            shape.type() == FieldType.BINARY
                ? shape.withFreshObjects()
                : shape.type() == FieldType.UNKNOWN ? shape.disturbed(Aspect.OBJECT, "row") : shape,
        "row");
  }

  /** A step that changes an object in place would change it for the other branches too. */
  void shareWithOtherBranches() {
    changeObjects(
        shape -> shape.isShared() ? shape : shape.restated(EnumSet.of(Aspect.SHARING), "branches"),
        "branches");
  }

  /** The cause decides which objects are replaced by copies, or come to be shared. */
  void disturbObjects(String cause) {
    spoil(cause);
    byValue.replaceAll((value, cell) -> cell.shaped(spilt(cell.shape, cause)));
    spills = Digest.of(spills, cause);
    changeObjects(shape -> shape.disturbed(Aspect.OBJECT, cause), cause);
  }

  private void spoil(String cause) {
    byValue.replaceAll(
        (value, cell) ->
            cell.shape.isSpoiltByCopying()
                ? new Cell(Term.opaque(cell.term, cause), cell.shape)
                : cell);
  }

  void shareObjects() {
    changeObjects(Shape::shared, "shared");
  }

  private void changeObjects(UnaryOperator<Shape> change, String cause) {
    byValue.replaceAll(
        (value, cell) ->
            cell.shape.type().isMutable() ? cell.shaped(change.apply(cell.shape)) : cell);
    copiers = Digest.of(copiers, cause);
  }

  /** Every column in its position, and for an open schema one more operand for all the others. */
  List<Operand> layout(Schema schema, Set<Aspect> ignored) {
    List<Operand> operands = new ArrayList<>();
    schema
        .columns()
        .forEach(column -> operands.add(new Operand(column.name(), get(column, schema), ignored)));
    if (schema.isOpen()) {
      Term others = Term.opaque(origin, new TreeSet<>(schema.absent()));
      Shape shape = Shape.UNKNOWN.restated(Aspect.OBJECT, copiers);
      operands.add(new Operand("", new Cell(others, shape), ignored));
    }
    return operands;
  }
}
