package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.sql.Query;
import flowopt.plugin.runtime.jdbc.dialects.Postgres;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The step's own query, once for each key, as the statements of one request to PostgreSQL. */
final class QueryScript implements Fetch {
  private final Postgres server;
  private final Query query;
  private final ResultColumns resultColumns;

  /** Whether several matches come in the same order under each plan that the server may choose. */
  private final boolean ordered;

  QueryScript(Postgres server, Query query, ResultColumns resultColumns) {
    this.server = server;
    this.query = query;
    this.resultColumns = resultColumns;
    ordered = query.isOrderedOrByKey();
  }

  @Override
  public boolean answer(List<LookupKey> keys) throws SQLException {
    if (!ordered && query.isLimited()) {
      return true;
    }
    int share = Math.max(1, resultColumns.mostRows() / keys.size());
    int wanted = resultColumns.maxRows > 0 ? Math.min(resultColumns.maxRows, share) : share;
    Iterator<LookupKey> next = keys.iterator();
    AtomicBoolean fit = new AtomicBoolean(true);
    server.ask(
        String.join(";", Collections.nCopies(keys.size(), query.text())),
        LookupKey.valuesOf(keys),
        wanted + 1,
        results -> {
          LookupKey key = next.next();
          List<Object[]> rows = new ArrayList<>();
          while (results.next()) {
            rows.add(resultColumns.read(results));
          }
          if (rows.size() > wanted && wanted != resultColumns.maxRows) {
            fit.set(false);
          } else if (ordered || rows.size() <= 1) {
            resultColumns.answer(key, rows);
          } else {
            key.ambiguous = true;
          }
        });
    return fit.get();
  }
}
