package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The writes that are put off, in the step's order. */
public final class PendingWrites {
  /** Below a thousand, where PostgreSQL's driver would group the digits of a failed entry. */
  private static final int MOST_WRITES = 500;

  private static final int FIRST_LIMIT = 32;

  /** A group takes no longer, so that a stop request or a time-out is met about as in stock. */
  private static final long MOST_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** For what MariaDB's block adds to each statement. */
  private static final int WRAPPING_BYTES = 48;

  private final KnownServer server;
  private final GroupSender sender;
  private final WritingStep step;
  private List<Write> writes = new ArrayList<>();
  private long bytes;
  private long nanos;
  private int parameters;

  /** Shrinks where writes fail, since the rows after a failed one are processed again. */
  private int limit = FIRST_LIMIT;

  private long grouped;

  public PendingWrites(KnownServer server, WritingStep step) {
    this.server = server;
    this.step = step;
    sender = GroupSender.of(server);
  }

  /** Why the writes of this statement cannot be put off. */
  public Optional<String> obstacle(WriteStatement target) throws SQLException {
    Optional<String> own = step.obstacleToWaiting();
    return own.isPresent() ? own : sender.obstacle(target);
  }

  public boolean isEmpty() {
    return writes.isEmpty();
  }

  /** How many writes have gone in groups. */
  public long grouped() {
    return grouped;
  }

  /** False if the caller must execute the write now. The time is that of one such write alone. */
  public boolean add(Write write, long stockNanos) {
    long size =
        Parameter.bytes(write.values) + 3L * write.target.change.text().length() + WRAPPING_BYTES;
    if (writes.size() >= limit
        || bytes + size > server.requestBytes()
        || parameters + write.values.size() > Dialect.MOST_PARAMETERS
        || nanos + stockNanos > MOST_NANOS) {
      send();
    }
    if (writes.isEmpty() && (limit < 2 || size > server.requestBytes() || !step.canHoldRow())) {
      limit = Math.max(limit, 2);
      return false;
    }
    write.state = step.putOff();
    bytes += size;
    nanos += stockNanos;
    parameters += write.values.size();
    return writes.add(write);
  }

  /**
   * Executes them all. Whatever happens, none is executed a second time.
   *
   * @throws LateFailure for the first that fails
   */
  public void send() {
    if (writes.isEmpty()) {
      return;
    }
    List<Write> due = writes;
    writes = new ArrayList<>();
    bytes = 0;
    nanos = 0;
    parameters = 0;
    int grown = due.size() < limit ? limit : Math.min(MOST_WRITES, 2 * limit);
    limit = due.size() / 2;
    if (due.size() == 1) {
      Write.oneByOne(due);
    } else {
      grouped += sender.send(due);
    }
    limit = grown;
    step.sent();
  }
}
