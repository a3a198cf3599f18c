package flowopt.analysis.equivalence;

import flowopt.steps.field.Aspect;
import java.util.Set;

/** A cell as one step sees it, which is without the aspects that the step ignores. */
final class Operand {
  /** The column's name at that step, for messages. */
  final String name;

  final Cell cell;
  final Set<Aspect> ignored;
  private final String id;

  Operand(String name, Cell cell, Set<Aspect> ignored) {
    this.name = name;
    this.cell = cell;
    this.ignored = ignored;
    id = cell.term.id + String.join("\0", cell.shape.seenIgnoring(ignored));
  }

  Operand of(Cell other) {
    return new Operand(name, other, ignored);
  }

  boolean holdsTheSame(Operand other) {
    return cell.term.id.equals(other.cell.term.id);
  }

  /** Equal for two operands only if the step cannot tell them apart. */
  @Override
  public String toString() {
    return id;
  }
}
