package flowopt.analysis.equivalence;

import flowopt.steps.Digest;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** All that a step can learn of a stream. */
final class Relation {
  final Selection rows;
  final Ordering order;
  final Schema schema;
  final Cells cells;

  Relation(Selection rows, Ordering order, Schema schema, Cells cells) {
    this.rows = rows;
    this.order = order;
    this.schema = schema;
    this.cells = cells;
  }

  /** Rows of which only their origin and their order are known. */
  static Relation opaque(String origin, Ordering order, Schema schema) {
    return new Relation(Selection.of(origin), order, schema, Cells.opaque(origin, schema));
  }

  Relation with(Selection changed) {
    return new Relation(changed, order, schema, cells);
  }

  Relation with(Ordering changed) {
    return new Relation(rows, changed, schema, cells);
  }

  Cell cell(Column column) {
    return cells.get(column, schema);
  }

  List<Operand> layout(Set<Aspect> ignored) {
    return cells.layout(schema, ignored);
  }

  /** Stands for the rows and all their columns, in any order of the rows. */
  String content() {
    return Digest.of(rows.id(), schema, layout(Collections.emptySet()));
  }
}
