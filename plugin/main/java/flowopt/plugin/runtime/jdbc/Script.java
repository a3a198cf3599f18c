package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.sql.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The step's own query, once for each key, as the statements of one request to PostgreSQL. */
final class Script implements Fetch {
  private final Postgres server;
  private final Query query;
  private final Shape shape;

  /** Whether several matches come in the same order under each plan that the server may choose. */
  private final boolean ordered;

  Script(Postgres server, Query query, Shape shape) {
    this.server = server;
    this.query = query;
    this.shape = shape;
    ordered = query.isOrderedOrByKey();
  }

  @Override
  public boolean answer(List<Key> keys) throws SQLException {
    if (!ordered && query.isLimited()) {
      return true;
    }
    int share = Math.max(1, shape.mostRows() / keys.size());
    int wanted = shape.maxRows > 0 ? Math.min(shape.maxRows, share) : share;
    Iterator<Key> next = keys.iterator();
    AtomicBoolean fit = new AtomicBoolean(true);
    server.ask(
        String.join(";", Collections.nCopies(keys.size(), query.text())),
        Key.valuesOf(keys),
        wanted + 1,
        results -> {
          Key key = next.next();
          List<Object[]> rows = new ArrayList<>();
          while (results.next()) {
            rows.add(shape.read(results));
          }
          if (rows.size() > wanted && wanted != shape.maxRows) {
            fit.set(false);
          } else if (ordered || rows.size() <= 1) {
            shape.answer(key, rows);
          } else {
            key.ambiguous = true;
          }
        });
    return fit.get();
  }
}
