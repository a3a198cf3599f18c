package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Choice;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.Query;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import flowopt.plugin.runtime.jdbc.dialects.MariaDb;
import flowopt.plugin.runtime.jdbc.dialects.Postgres;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gets the answers for a window's keys, in the way that is safe for each and has been fastest. */
final class Fetcher {
  private static final int FEWEST_TO_JOIN = 16;
  private static final int FIRST_REPEATS = 8;
  private static final int MOST_REPEATS = 128;

  /** A repeated query cannot leave a long value out, so this bounds what one request brings. */
  private static final int MOST_WIDE_REPEATS = 32;

  /** A request takes no longer, so that a stop request or a time-out is met about as in stock. */
  private static final long MOST_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final ResultColumns resultColumns;
  private final @Nullable Fetch repeated;
  private final boolean eager;
  private final Choice choice = new Choice();
  private @Nullable Fetch join;
  private int repeats = FIRST_REPEATS;

  Fetcher(Dialect dialect, Query query, ResultColumns resultColumns, boolean eager)
      throws SQLException, Refusal {
    this.resultColumns = resultColumns;
    this.eager = eager;
    repeated = repeatedOn(dialect, query, resultColumns);
    Lookup lookup = query.lookup().orElse(null);
    if (lookup != null && !lookup.where().hasPattern() && dialect instanceof KnownServer) {
      try {
        join =
            new KeyJoin(
                (KnownServer) dialect, lookup, dialect.table(lookup.table()), resultColumns);
      } catch (Refusal e) {
        join = null;
      }
    }
    if (join == null && repeated == null) {
      throw new Refusal(MariaDb.TWO_PROTOCOLS);
    }
  }

  private static @Nullable Fetch repeatedOn(Dialect dialect, Query query, ResultColumns columns)
      throws SQLException {
    if (dialect instanceof Postgres) {
      return new QueryScript((Postgres) dialect, query, columns);
    }
    if (dialect instanceof MariaDb) {
      return ((MariaDb) dialect).preparesAlike("(SELECT ?) UNION ALL (SELECT 0) LIMIT 1")
          ? QueryUnion.ofWholeQueries(dialect, query, columns)
          : null;
    }
    return QueryUnion.ofPlainLookups(dialect, query.lookup().get(), columns);
  }

  /** The first key is the one that the step waits for. */
  void fetch(List<LookupKey> keys, Window window, long stockNanos) throws SQLException {
    if (join != null && keys.size() >= FEWEST_TO_JOIN && (choice.triesFaster() || eager)) {
      join(join, keys, stockNanos);
      keys.removeIf(key -> !key.lacksAnswer());
    }
    if (repeated == null) {
      keys.forEach(key -> key.stockOnly = true);
      return;
    }
    long began = System.nanoTime();
    int most = resultColumns.hasWideColumn() ? MOST_WIDE_REPEATS : MOST_REPEATS;
    most = (int) Math.max(1, Math.min(most, MOST_NANOS / Math.max(1, stockNanos)));
    int done = 0;
    boolean fit = true;
    while (fit && done < keys.size() && !window.isFull(resultColumns)) {
      List<LookupKey> part =
          keys.subList(done, Math.min(keys.size(), done + Math.min(most, repeats)));
      long before = resultColumns.bytesRead();
      // A lone key is as well served by the step's own query, unless more rows have it.
      fit = (part.size() == 1 && part.get(0).uses == 0) || repeated.answer(part);
      part.forEach(key -> key.stockOnly = key.rows == null);
      boolean small = fit && resultColumns.bytesRead() - before < ResultColumns.BUDGET_BYTES / 4;
      repeats = small ? Math.min(MOST_REPEATS, 2 * repeats) : Math.max(2, part.size() / 2);
      done += part.size();
    }
    if (done >= FEWEST_TO_JOIN) {
      choice.steadyTook((double) (System.nanoTime() - began) / done);
    }
  }

  private void join(Fetch way, List<LookupKey> keys, long stockNanos) {
    long began = System.nanoTime();
    try {
      way.answer(keys);
    } catch (SQLException e) {
      join = null;
    }
    long answered = keys.stream().filter(key -> key.rows != null).count();
    choice.fasterTook(
        (double) (System.nanoTime() - began) / Math.max(1, answered), stockNanos / 4.0);
  }
}
