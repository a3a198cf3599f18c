package flowopt.analysis.equivalence;

import flowopt.steps.field.Aspect;
import flowopt.steps.field.Shape;
import java.util.Set;

/** What a column holds, and in what shape. */
final class Cell {
  final Term term;
  final Shape shape;

  Cell(Term term, Shape shape) {
    this.term = term;
    this.shape = shape;
  }

  Cell shaped(Shape changed) {
    return new Cell(term, changed);
  }

  /** The cell as a key: two are equal only if they order and group rows alike. */
  String asKey() {
    Set<Aspect> ignored = Aspect.allBut(Aspect.TYPE, Aspect.DIRECTION, Aspect.TRIM, Aspect.PADDING);
    if (shape.type().mayBeText()) {
      ignored.remove(Aspect.COLLATION);
    }
    return new Operand("", this, ignored).toString();
  }
}
