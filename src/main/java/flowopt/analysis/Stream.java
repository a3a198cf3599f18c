package flowopt.analysis;

import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What is known about the rows on a hop. */
public final class Stream {
  static final Stream NOTHING =
      new Stream(Schema.EMPTY, Collections.emptyList(), true, false, false);

  private final Schema schema;
  private final List<Column> sortedBy;
  private final boolean orderDefined;
  private final boolean rowsVary;
  private final boolean sharesArrays;
  private boolean hasRows;

  private Stream(
      Schema schema,
      List<Column> sortedBy,
      boolean orderDefined,
      boolean rowsVary,
      boolean sharesArrays) {
    this.schema = schema;
    this.sortedBy = sortedBy;
    this.orderDefined = orderDefined;
    this.rowsVary = rowsVary;
    this.sharesArrays = sharesArrays;
  }

  /** Several streams in one step. They interleave by timing unless the step takes them in turn. */
  static Stream merged(Schema schema, List<Stream> streams, boolean interleaved) {
    boolean orderDefined = !interleaved;
    boolean rowsVary = false;
    boolean sharesArrays = false;
    for (Stream stream : streams) {
      orderDefined &= stream.orderDefined;
      rowsVary |= stream.rowsVary;
      sharesArrays |= stream.sharesArrays;
    }
    return new Stream(schema, Collections.emptyList(), orderDefined, rowsVary, sharesArrays);
  }

  /** What comes out of a step that this stream goes into. */
  Stream through(StepFacts step) {
    boolean groupsInOrder = step.ignoresOrderWithinKey() && isClusteredOn(step.keys());
    boolean picksByOrder = !step.worksRowByRow() && !step.sorts() && !groupsInOrder;
    boolean routes = step.drops() || step.multiplies() || !step.links().isEmpty();
    Stream out =
        new Stream(
            step.output(),
            step.sorts() ? step.sortKeys() : stillSortedBy(step),
            orderDefined,
            rowsVary
                || (!orderDefined && (picksByOrder || (step.sorts() && step.drops())))
                || (step.readsVolatile()
                    && step.isUnderstood()
                    && (routes || !step.worksRowByRow())),
            step.sharesArrays() || (sharesArrays && !step.carrier().isPresent()));
    out.hasRows =
        step.isUnderstood()
            && (step.givesRows()
                || (hasRows
                    && !step.drops()
                    && !step.fixedReason().isPresent()
                    && !Placement.namesTargets(step)));
    return out;
  }

  Stream perhapsEmpty() {
    return sortedBy(sortedBy);
  }

  /** Whether there are rows in every run, as there are behind a Data grid. */
  boolean hasRows() {
    return hasRows;
  }

  private List<Column> stillSortedBy(StepFacts step) {
    List<Column> kept = new ArrayList<>();
    boolean addsRowsOfItsOwn = step.multiplies() && step.fixedReason().isPresent();
    if (!step.isUnderstood() || step.scramblesOrder() || addsRowsOfItsOwn) {
      return kept;
    }
    for (Column key : sortedBy) {
      if (!step.output().holding(key.value()).isPresent()) {
        break;
      }
      kept.add(key);
    }
    return kept;
  }

  Stream sortedBy(List<Column> keys) {
    return new Stream(schema, keys, orderDefined, rowsVary, sharesArrays);
  }

  /** The keys that the rows are known to be sorted on, with the flags that the sort gave them. */
  public List<Column> sortedBy() {
    return sortedBy;
  }

  /** These rows after a hop on which nothing can be said of their order or their columns. */
  Stream opaque(Schema columns) {
    return new Stream(columns, Collections.emptyList(), orderDefined, rowsVary, true);
  }

  Stream sharingArrays() {
    return new Stream(schema, sortedBy, orderDefined, rowsVary, true);
  }

  Stream varying() {
    return new Stream(schema, sortedBy, orderDefined, true, sharesArrays);
  }

  public Schema schema() {
    return schema;
  }

  /** Whether all rows with equal keys are known to be neighbours. */
  public boolean isClusteredOn(List<Column> keys) {
    List<Value> missing = new ArrayList<>();
    keys.forEach(key -> missing.add(key.value()));
    for (Column sorted : sortedBy) {
      Optional<Column> key = keys.stream().filter(k -> k.value().equals(sorted.value())).findAny();
      if (missing.isEmpty() || !key.isPresent() || !equalAlike(key.get(), sorted)) {
        break;
      }
      missing.removeIf(sorted.value()::equals);
    }
    return missing.isEmpty() && !keys.isEmpty();
  }

  /** Whether the rows are known to ascend on these keys, with their own regard for case. */
  public boolean ascendsOn(List<Column> keys) {
    for (int i = 0; i < keys.size(); i++) {
      if (i >= sortedBy.size()
          || !sortedBy.get(i).value().equals(keys.get(i).value())
          || !sortedBy.get(i).shape().with(Shape.Trait.IGNORES_CASE, false).comparesPlainly()) {
        return false;
      }
    }
    return true;
  }

  private static boolean equalAlike(Column a, Column b) {
    return a.shape().has(Shape.Trait.IGNORES_CASE) == b.shape().has(Shape.Trait.IGNORES_CASE)
        && a.shape().has(Shape.Trait.COLLATED) == b.shape().has(Shape.Trait.COLLATED);
  }

  /** Whether every run gives the rows in one order. Not so once streams or copies interleave. */
  public boolean isOrderDefined() {
    return orderDefined;
  }

  /**
   * Whether two runs of one plan can give other rows, even apart from order and volatile fields.
   */
  public boolean rowsVary() {
    return rowsVary;
  }

  /**
   * Whether another step may still use these rows' arrays. A sort keeps them; a field list does
   * not.
   */
  public boolean sharesArrays() {
    return sharesArrays;
  }
}
