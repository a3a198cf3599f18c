package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.SortKey;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.Table;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Keeps of a {@link KeyJoin} the rows that come first for their key, for a lookup that sorts its
 * matches and reads one. Rows that tie all stay, so their key is left to the step's own query.
 */
final class Ranking {
  private final StringJoiner selection = new StringJoiner(", ");
  private final StringJoiner results = new StringJoiner(", ");
  private final StringJoiner order = new StringJoiner(", ");

  private Ranking(List<String> selected, List<SortKey> sortKeys) {
    for (int i = 0; i < selected.size(); i++) {
      selection.add(selected.get(i) + " AS flowopt_c" + i);
      results.add("flowopt_c" + i);
    }
    for (int i = 0; i < sortKeys.size(); i++) {
      selection.add(sortKeys.get(i).column() + " AS flowopt_o" + i);
      order.add(sortKeys.get(i).textFor("flowopt_o" + i));
    }
    selection.add(Dialect.POSITION);
  }

  /** Null unless the step reads only the first row, of an order that any query sorts alike. */
  static @Nullable Ranking of(Lookup lookup, Table table, int maxRows, List<String> selected)
      throws Refusal {
    for (SortKey key : lookup.order()) {
      if (!table.column(key.column()).sortsPlainly()) {
        return null;
      }
    }
    boolean readsOne = maxRows == 1 || lookup.isLimitedToOne();
    return readsOne && !lookup.order().isEmpty() ? new Ranking(selected, lookup.order()) : null;
  }

  /** What the join must select. */
  String selection() {
    return selection.toString();
  }

  /** A join of more rows than that was cut short. It comes back whole, which tells the caller. */
  String firstOf(String join, int mostRows) {
    return "SELECT "
        + results
        + " FROM (SELECT "
        + results
        + ", RANK() OVER (PARTITION BY "
        + Dialect.POSITION
        + " ORDER BY "
        + order
        + ") AS flowopt_rank, COUNT(*) OVER () AS flowopt_rows FROM ("
        + join
        + ") flowopt_j) flowopt_r WHERE flowopt_rank = 1 OR flowopt_rows > "
        + mostRows;
  }
}
