package flowopt.plugin.runtime.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The step's own query, once for each key, as the branches of one UNION ALL. */
final class Union implements Fetch {
  private final Dialect dialect;
  private final Shape shape;
  private final IntFunction<String> branch;
  private final boolean ordered;

  /** Ordered means that a branch gives its rows in the order of the step's own query. */
  Union(Dialect dialect, Shape shape, IntFunction<String> branch, boolean ordered) {
    this.dialect = dialect;
    this.shape = shape;
    this.branch = branch;
    this.ordered = ordered;
  }

  @Override
  public boolean answer(List<Key> keys) throws SQLException {
    String sql =
        IntStream.range(0, keys.size()).mapToObj(branch).collect(Collectors.joining(" UNION ALL "));
    int most = shape.mostRows();
    // MariaDB's drivers would spend a round trip on each change of their own limit.
    List<List<Object[]>> found =
        ordered
            ? shape.ask(dialect, sql + " LIMIT " + (most + 1), Key.valuesOf(keys), 0, keys.size())
            : shape.ask(dialect, sql, Key.valuesOf(keys), most + 1, keys.size());
    if (found.stream().mapToInt(List::size).sum() > most) {
      return false;
    }
    for (int i = 0; i < keys.size(); i++) {
      if (ordered || found.get(i).size() <= 1) {
        shape.answer(keys.get(i), found.get(i));
      } else {
        keys.get(i).ambiguous = true;
      }
    }
    return true;
  }
}
