package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Pace;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.calls.Proxies;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import flowopt.plugin.runtime.jdbc.writes.Write;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers the step's lookups from a window over the rows that wait for it. */
public final class ReadAhead {
  private static final int FEWEST_ROWS = 3;
  private static final int MOST_FAILURES = 3;

  /** For what a table of keys adds to each value. */
  private static final int CELL_BYTES = 80;

  private final Dialect dialect;
  private final ReadingStep step;
  private final Query query;
  private final ResultColumns resultColumns;
  private final Fetcher fetcher;
  private final Runnable sendWrites;
  private final boolean eager;
  private final Pace pace = new Pace();
  private final @Nullable Parameter[] guessed;
  private final PreparedStatement guesses;
  private @Nullable Window window;
  private int failures;
  private boolean ambiguous;
  private boolean dependsOnPlan;
  private @Nullable String shortfall;

  public ReadAhead(
      Dialect dialect,
      ReadingStep step,
      Query query,
      ResultColumns resultColumns,
      boolean eager,
      Runnable sendWrites)
      throws SQLException, Refusal {
    this.dialect = dialect;
    this.step = step;
    this.query = query;
    this.resultColumns = resultColumns;
    this.eager = eager;
    this.sendWrites = sendWrites;
    fetcher = new Fetcher(dialect, query, resultColumns, eager);
    guessed = new Parameter[query.parameters()];
    guesses =
        Proxies.of(
            PreparedStatement.class,
            (setter, arguments) -> {
              guessed[(Integer) arguments[0] - 1] = Parameter.of(setter, arguments);
              return null;
            });
  }

  /** Why it last left a lookup to the step. */
  public Optional<String> shortfall() {
    return Optional.ofNullable(shortfall);
  }

  /**
   * Whether going on could change which of several matches the step finds. Its writes could,
   * however equal. So could each lookup that is left out, since the server picks a plan by those
   * that it has seen.
   */
  public boolean couldChangeOrder() {
    return dependsOnPlan || (ambiguous && step.writes() && dialect.hasFickleOrder(query));
  }

  public void nextRow(Object[] row) {
    Window last = window;
    if (last != null && !last.reach(row)) {
      forget();
      // A step with a cache writes without a lookup, and those writes need their groups too.
      List<Parameter> own = last.stale == null ? null : guess(row);
      if (own != null) {
        open(own);
      }
    }
  }

  /** Something has happened that may change any answer. */
  public void forget() {
    if (window != null) {
      window.end(pace);
      window = null;
    }
  }

  /** Null if the step's own query must run. The time is what that usually takes. */
  public @Nullable ResultSet answer(List<Parameter> values, long stockNanos) {
    LookupKey key = window == null ? null : window.keys.get(values);
    if (window != null && key != null && key.lacksAnswer() && window.isFull(resultColumns)) {
      forget();
    }
    if (window == null) {
      key = open(values);
    }
    if (window != null && key != null && key.lacksAnswer() && mayRequest()) {
      fetch(window, key, stockNanos);
    }
    if (key == null || key.rows == null || dependsOnPlan) {
      pace.ranAsStock(stockNanos);
      return null;
    }
    pace.saved(stockNanos);
    return resultColumns.resultOf(key.rows);
  }

  private boolean mayRequest() {
    if (failures < MOST_FAILURES && !eager && !pace.allowsRequest()) {
      shortfall = "reading ahead did not pay";
      return false;
    }
    return failures < MOST_FAILURES;
  }

  private @Nullable LookupKey open(List<Parameter> current) {
    if (step.waiting() < FEWEST_ROWS || !mayRequest()) {
      return null;
    }
    sendWrites.run();
    long began = System.nanoTime();
    List<Object[]> rows =
        step.ahead(Math.min(pace.window(), Dialect.MOST_PARAMETERS / (guessed.length + 1)));
    long bytes = bytesOf(current);
    if (rows.size() < FEWEST_ROWS || bytes > dialect.requestBytes()) {
      return null;
    }
    Window opened = new Window(resultColumns.bytesRead());
    LookupKey first = opened.keyOf(current);
    for (Object[] row : rows) {
      List<Parameter> values = guess(row);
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

  private long bytesOf(List<Parameter> values) {
    return Parameter.bytes(values)
        + (long) CELL_BYTES * (values.size() + 1)
        + 2L * query.text().length();
  }

  private @Nullable List<Parameter> guess(Object[] row) {
    Arrays.fill(guessed, null);
    return step.guess(row, guesses) ? Parameter.listOf(guessed) : null;
  }

  private void fetch(Window current, LookupKey key, long stockNanos) {
    List<LookupKey> keys = current.toFetchWith(key);
    // In a step that writes, a key that comes again has mostly been written by then.
    if (keys.size() == 1 && (key.uses == 0 || current.stale != null)) {
      return;
    }
    sendWrites.run();
    long began = System.nanoTime();
    try {
      fetcher.fetch(keys, current, stockNanos);
      failures = 0;
      ambiguous |= keys.stream().anyMatch(one -> one.ambiguous);
      dependsOnPlan |= keys.stream().anyMatch(one -> one.dependsOnPlan);
      shortfall = ambiguous ? "several rows matched in no defined order" : shortfall;
    } catch (SQLException | RuntimeException e) {
      keys.forEach(failed -> failed.stockOnly = failed.rows == null);
      fail(e);
    }
    pace.spent(System.nanoTime() - began);
  }

  /** The step is about to make this write. */
  public void beforeWrite(Write write, long stockNanos) {
    Window current = window;
    if (current == null) {
      return;
    }
    pace.saved(stockNanos / 2);
    try {
      if (current.stale == null) {
        long began = System.nanoTime();
        current.stale =
            new StaleAnswers(
                current.keys.values(),
                (KnownServer) dialect,
                write.target.table,
                query.lookup().get());
        pace.spent(System.nanoTime() - began);
      }
      if (!current.stale.apply(write)) {
        shortfall = "a write could have changed any answer";
        ambiguous |=
            write.inserts() && current.stale.hasWildKeys() && dialect.hasFickleOrder(query);
        forget();
      }
    } catch (SQLException | Refusal | RuntimeException e) {
      fail(e);
      forget();
    }
  }

  private void fail(Exception e) {
    failures++;
    shortfall = "reading ahead failed with " + Dialect.nameOf(e);
  }
}
