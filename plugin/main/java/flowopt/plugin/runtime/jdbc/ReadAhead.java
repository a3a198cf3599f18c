package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.Pace;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers the step's lookups from a window over the rows that wait for it. */
final class ReadAhead {
  private static final int FEWEST_ROWS = 3;
  private static final int MOST_FAILURES = 3;

  /** For what a table of keys adds to each value. */
  private static final int CELL_BYTES = 80;

  private final Dialect dialect;
  private final Host host;
  private final Query query;
  private final Shape shape;
  private final Answers answers;
  private final Runnable sendWrites;
  private final boolean eager;
  private final Pace pace = new Pace();
  private final @Nullable Value[] guessed;
  private final PreparedStatement guesses;
  private @Nullable Window window;
  private int failures;
  private boolean ambiguous;
  private @Nullable String shortfall;

  ReadAhead(
      Dialect dialect, Host host, Query query, Shape shape, boolean eager, Runnable sendWrites)
      throws SQLException, Refusal {
    this.dialect = dialect;
    this.host = host;
    this.query = query;
    this.shape = shape;
    this.eager = eager;
    this.sendWrites = sendWrites;
    answers = new Answers(dialect, query, shape, eager);
    guessed = new Value[query.parameters()];
    guesses =
        Proxies.of(
            PreparedStatement.class,
            (setter, arguments) -> {
              guessed[(Integer) arguments[0] - 1] = Value.of(setter, arguments);
              return null;
            });
  }

  /** Why it last left a lookup to the step. */
  Optional<String> shortfall() {
    return Optional.ofNullable(shortfall);
  }

  /** Whether the step's writes, however equal, could change which of several matches it finds. */
  boolean couldChangeOrder() {
    return ambiguous && host.writes() && dialect.hasFickleOrder(query);
  }

  void nextRow(Object[] row) {
    Window last = window;
    if (last != null && !last.reach(row)) {
      forget();
      // A step with a cache writes without a lookup, and those writes need their groups too.
      List<Value> own = last.conflicts == null ? null : guess(row);
      if (own != null) {
        open(own);
      }
    }
  }

  /** Something has happened that may change any answer. */
  void forget() {
    if (window != null) {
      window.end(pace);
      window = null;
    }
  }

  /** Null if the step's own query must run. The time is what that usually takes. */
  @Nullable ResultSet answer(List<Value> values, long stockNanos) {
    Key key = window == null ? null : window.keys.get(values);
    if (window != null && key != null && key.lacksAnswer() && window.isFull(shape)) {
      forget();
    }
    if (window == null) {
      key = open(values);
    }
    if (window != null && key != null && key.lacksAnswer() && mayRequest()) {
      fetch(window, key, stockNanos);
    }
    if (key == null || key.rows == null) {
      pace.ranAsStock(stockNanos);
      return null;
    }
    pace.saved(stockNanos);
    return shape.resultOf(key.rows);
  }

  private boolean mayRequest() {
    if (failures < MOST_FAILURES && !eager && !pace.allowsRequest()) {
      shortfall = "reading ahead did not pay";
      return false;
    }
    return failures < MOST_FAILURES;
  }

  private @Nullable Key open(List<Value> current) {
    if (host.waiting() < FEWEST_ROWS || !mayRequest()) {
      return null;
    }
    sendWrites.run();
    long began = System.nanoTime();
    List<Object[]> rows =
        host.ahead(Math.min(pace.window(), Dialect.MOST_PARAMETERS / (guessed.length + 1)));
    long bytes = bytesOf(current);
    if (rows.size() < FEWEST_ROWS || bytes > dialect.requestBytes()) {
      return null;
    }
    Window opened = new Window(shape.bytesRead());
    Key first = opened.keyOf(current);
    for (Object[] row : rows) {
      List<Value> values = guess(row);
      if (values == null
          || (!opened.keys.containsKey(values)
              && (bytes += bytesOf(values)) > dialect.requestBytes())) {
        break;
      }
      opened.expect(row, values);
    }
    window = opened;
    pace.spent(System.nanoTime() - began);
    return first;
  }

  private long bytesOf(List<Value> values) {
    return Value.bytes(values)
        + (long) CELL_BYTES * (values.size() + 1)
        + 2L * query.text().length();
  }

  private @Nullable List<Value> guess(Object[] row) {
    Arrays.fill(guessed, null);
    return host.guess(row, guesses) ? Value.listOf(guessed) : null;
  }

  private void fetch(Window current, Key key, long stockNanos) {
    List<Key> keys = current.toFetchWith(key);
    // In a step that writes, a key that comes again has mostly been written by then.
    if (keys.size() == 1 && (key.uses == 0 || current.conflicts != null)) {
      return;
    }
    sendWrites.run();
    long began = System.nanoTime();
    try {
      answers.fetch(keys, current, stockNanos);
      failures = 0;
      ambiguous |= keys.stream().anyMatch(one -> one.ambiguous);
      shortfall = ambiguous ? "several rows matched in no defined order" : shortfall;
    } catch (SQLException | RuntimeException e) {
      keys.forEach(failed -> failed.stockOnly = failed.rows == null);
      fail(e);
    }
    pace.spent(System.nanoTime() - began);
  }

  /** The step is about to make this write. */
  void beforeWrite(Write write, long stockNanos) {
    Window current = window;
    if (current == null) {
      return;
    }
    pace.saved(stockNanos / 2);
    try {
      if (current.conflicts == null) {
        long began = System.nanoTime();
        current.conflicts =
            new Conflicts(
                current.keys.values(), (Server) dialect, write.target.table, query.lookup().get());
        pace.spent(System.nanoTime() - began);
      }
      if (!current.conflicts.apply(write)) {
        shortfall = "a write could have changed any answer";
        ambiguous |=
            write.inserts() && current.conflicts.hasWildKeys() && dialect.hasFickleOrder(query);
        forget();
      }
    } catch (SQLException | Refusal | RuntimeException e) {
      fail(e);
      forget();
    }
  }

  /** The message could hold a row's values. */
  private void fail(Exception e) {
    failures++;
    shortfall = "reading ahead failed with " + Session.nameOf(e);
  }
}
