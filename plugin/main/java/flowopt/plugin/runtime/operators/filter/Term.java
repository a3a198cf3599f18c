package flowopt.plugin.runtime.operators.filter;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import java.util.Arrays;
import java.util.List;
import org.pentaho.di.core.exception.KettleException;

/** A part of a condition, with what limits its place among the other parts. */
final class Term {
  /** Gives the result for each row. */
  interface Test {
    boolean[] on(Batch rows) throws KettleException;
  }

  final Test test;

  /** It must meet each row that Kettle would show it, so that it fails where Kettle does. */
  final boolean mayFail;

  /** It must meet no other row. A pattern can take for ever on text that it was not meant for. */
  final boolean needsGuards;

  private final int[] fields;

  Term(Test test, int[] fields, boolean mayFail, boolean needsGuards) {
    this.test = test;
    this.fields = fields;
    this.mayFail = mayFail;
    this.needsGuards = needsGuards;
  }

  static Term of(List<Term> parts, Test test) {
    return new Term(
        test,
        parts.stream().flatMapToInt(part -> Arrays.stream(part.fields)).distinct().toArray(),
        parts.stream().anyMatch(part -> part.mayFail),
        parts.stream().anyMatch(part -> part.needsGuards));
  }

  /** The results for the listed rows, which are in ascending order. */
  boolean[] on(Batch rows, int[] listed) throws KettleException {
    if (listed.length == rows.size()) {
      return test.on(rows);
    }
    Column[] columns = new Column[rows.width()];
    for (int field : fields) {
      columns[field] = rows.column(field).take(listed, listed.length);
    }
    return test.on(new Batch(columns, listed.length));
  }

  Term negated() {
    Test opposite =
        rows -> {
          boolean[] results = test.on(rows);
          for (int row = 0; row < results.length; row++) {
            results[row] = !results[row];
          }
          return results;
        };
    return new Term(opposite, fields, mayFail, needsGuards);
  }

  Term xor(Term other) {
    return of(
        Arrays.asList(this, other),
        rows -> {
          boolean[] results = test.on(rows);
          boolean[] others = other.test.on(rows);
          for (int row = 0; row < results.length; row++) {
            results[row] ^= others[row];
          }
          return results;
        });
  }
}
