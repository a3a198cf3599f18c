package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.Query;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The step's own query, once for each key, as the branches of one UNION ALL. */
final class QueryUnion implements Fetch {
  private final Dialect dialect;
  private final ResultColumns resultColumns;
  private final IntFunction<String> branch;
  private final boolean ordered;

  /** Ordered means that a branch gives its rows in the order of the step's own query. */
  private QueryUnion(
      Dialect dialect, ResultColumns resultColumns, IntFunction<String> branch, boolean ordered) {
    this.dialect = dialect;
    this.resultColumns = resultColumns;
    this.branch = branch;
    this.ordered = ordered;
  }

  /**
   * For MariaDB. A branch keeps its ORDER BY only with a LIMIT. The driver's limit is a LIMIT to
   * the server too.
   */
  static QueryUnion ofWholeQueries(Dialect dialect, Query query, ResultColumns resultColumns) {
    int maxRows = resultColumns.maxRows;
    String limit =
        query.isLimited() || (maxRows == 0 && !query.isOrdered())
            ? ""
            : " LIMIT " + (maxRows > 0 ? maxRows : Integer.MAX_VALUE);
    return new QueryUnion(
        dialect,
        resultColumns,
        n -> "(" + query.textWith(n + " AS " + Dialect.POSITION) + limit + ")",
        true);
  }

  /** In standard SQL, where a branch has no order. */
  static QueryUnion ofPlainLookups(Dialect dialect, Lookup lookup, ResultColumns resultColumns) {
    String head = "SELECT " + String.join(", ", resultColumns.columnsOf(lookup)) + ", ";
    String tail =
        " AS " + Dialect.POSITION + " FROM " + lookup.from() + " WHERE " + lookup.where().text();
    return new QueryUnion(dialect, resultColumns, n -> head + n + tail, false);
  }

  @Override
  public boolean answer(List<LookupKey> keys) throws SQLException {
    String sql =
        IntStream.range(0, keys.size()).mapToObj(branch).collect(Collectors.joining(" UNION ALL "));
    int most = resultColumns.mostRows();
    // MariaDB's drivers would spend a round trip on each change of their own limit.
    List<List<Object[]>> found =
        ordered
            ? resultColumns.ask(
                dialect, sql + " LIMIT " + (most + 1), LookupKey.valuesOf(keys), 0, keys.size())
            : resultColumns.ask(dialect, sql, LookupKey.valuesOf(keys), most + 1, keys.size());
    if (found.stream().mapToInt(List::size).sum() > most) {
      return false;
    }
    for (int i = 0; i < keys.size(); i++) {
      if (ordered || found.get(i).size() <= 1) {
        resultColumns.answer(keys.get(i), found.get(i));
      } else {
        keys.get(i).ambiguous = true;
      }
    }
    return true;
  }
}
