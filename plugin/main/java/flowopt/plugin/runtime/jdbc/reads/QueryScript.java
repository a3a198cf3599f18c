package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.Query;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.Postgres;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The step's own query, once for each key, as the statements of one request to PostgreSQL. The
 * server may run the step's statement by either of two plans, and each lists rows that tie in an
 * order of its own. So an answer that may hold a tie counts only if both plans give it.
 */
final class QueryScript implements Fetch {
  private final Postgres server;
  private final Query query;
  private final ResultColumns resultColumns;

  /** Otherwise the order of several matches also depends on when the table was read before. */
  private final boolean ordered;

  private final boolean dependsOnPlan;

  QueryScript(Postgres server, Query query, ResultColumns resultColumns) throws SQLException {
    this.server = server;
    this.query = query;
    this.resultColumns = resultColumns;
    ordered = query.isOrderedOrByKey();
    dependsOnPlan = server.choosesPlans() && !hasNoTies();
  }

  private boolean hasNoTies() throws SQLException {
    Lookup lookup = query.lookup().orElse(null);
    try {
      return lookup != null && server.table(lookup.table()).ordersFully(lookup);
    } catch (Refusal e) {
      return false;
    }
  }

  @Override
  public boolean answer(List<LookupKey> keys) throws SQLException {
    if (!ordered && query.isLimited()) {
      return true;
    }
    int share = Math.max(1, resultColumns.mostRows() / keys.size());
    int wanted = resultColumns.maxRows > 0 ? Math.min(resultColumns.maxRows, share) : share;
    List<List<Object[]>> found = ask(keys, wanted, true);
    boolean fit = true;
    Map<LookupKey, List<Object[]>> doubtful = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      List<Object[]> rows = found.get(i);
      if (rows.size() > wanted && wanted != resultColumns.maxRows) {
        fit = false;
      } else if (!ordered && rows.size() > 1) {
        keys.get(i).ambiguous = true;
      } else if (dependsOnPlan && (rows.size() > 1 || query.mayHideTies())) {
        doubtful.put(keys.get(i), rows);
      } else {
        resultColumns.answer(keys.get(i), rows);
      }
    }
    if (!doubtful.isEmpty()) {
      confirm(doubtful, wanted);
    }
    return fit;
  }

  private void confirm(Map<LookupKey, List<Object[]>> generic, int wanted) throws SQLException {
    Iterator<List<Object[]>> custom =
        ask(new ArrayList<>(generic.keySet()), wanted, false).iterator();
    generic.forEach(
        (key, rows) -> {
          if (Arrays.deepEquals(firstOf(rows, wanted), firstOf(custom.next(), wanted))) {
            resultColumns.answer(key, rows);
          } else {
            key.ambiguous = true;
            key.dependsOnPlan = true;
          }
        });
  }

  private static Object[] firstOf(List<Object[]> rows, int count) {
    return rows.subList(0, Math.min(count, rows.size())).toArray();
  }

  /** One row more than is wanted shows that there are more. */
  private List<List<Object[]>> ask(List<LookupKey> keys, int wanted, boolean generic)
      throws SQLException {
    List<List<Object[]>> found = new ArrayList<>();
    Dialect.Results collect =
        results -> {
          List<Object[]> rows = new ArrayList<>();
          while (results.next()) {
            rows.add(resultColumns.read(results));
          }
          found.add(rows);
        };
    String script = String.join(";", Collections.nCopies(keys.size(), query.text()));
    if (dependsOnPlan) {
      server.askWithPlans(generic, script, LookupKey.valuesOf(keys), wanted + 1, collect);
    } else {
      server.ask(script, LookupKey.valuesOf(keys), wanted + 1, collect);
    }
    return found;
  }
}
