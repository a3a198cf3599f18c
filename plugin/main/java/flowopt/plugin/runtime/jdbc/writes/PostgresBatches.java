package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.dialects.Postgres;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The longest run of writes that PostgreSQL's driver can send as one batch for each statement. A
 * write passes only writes that it commutes with. The inserts go last, so when anything else fails,
 * no key has been drawn and the run can be undone and repeated one by one.
 */
final class PostgresBatches {
  /** The driver tells the failed entry only in its message, as the first number in any language. */
  private static final Pattern ENTRY = Pattern.compile("\\d+");

  /** The savepoint's own round trips. */
  private static final int GUARD_TRIPS = 2;

  private final List<Write> writes = new ArrayList<>();
  private final List<List<Write>> batches = new ArrayList<>();

  PostgresBatches(List<Write> waiting) {
    for (Write write : waiting) {
      if (!place(write)) {
        break;
      }
      writes.add(write);
    }
  }

  int size() {
    return writes.size();
  }

  private boolean place(Write write) {
    int at = 0;
    while (at < batches.size()
        && !batches.get(at).get(0).sharesStatementWith(write)
        && !batches.get(at).get(0).inserts()) {
      at++;
    }
    boolean joins = at < batches.size() && batches.get(at).get(0).sharesStatementWith(write);
    for (List<Write> passed : batches.subList(joins ? at + 1 : at, batches.size())) {
      for (Write earlier : passed) {
        if (write.inserts() || !write.commutesWith(earlier)) {
          return false;
        }
      }
    }
    if (!joins) {
      batches.add(at, new ArrayList<>());
    }
    return batches.get(at).add(write);
  }

  /** False if the writes went one by one. */
  boolean send(Postgres server) {
    List<Write> last = batches.get(batches.size() - 1);
    // Joined inserts hide which one failed. They draw no keys, or they would not be here.
    boolean blames = !(last.get(0).inserts() && server.joinsInserts());
    List<List<Write>> guarded = blames ? batches.subList(0, batches.size() - 1) : batches;
    if (writes.size() > batches.size() + (guarded.isEmpty() ? 0 : GUARD_TRIPS)) {
      server.count(batches.size());
      if (sendBatches(server, guarded)) {
        return true;
      }
    }
    Write.oneByOne(writes);
    return false;
  }

  /** A failure of a guarded batch undoes all. */
  private boolean sendBatches(Postgres server, List<List<Write>> guarded) {
    List<Write> last = batches.get(batches.size() - 1);
    try {
      RollbackPoint start = guarded.isEmpty() ? null : new RollbackPoint(server);
      boolean sound = true;
      for (List<Write> batch : guarded) {
        sound = sound && execute(batch) == null;
      }
      SQLException failure = sound && guarded.size() < batches.size() ? execute(last) : null;
      if (failure != null) {
        throw blame(last, failure);
      }
      if (start != null) {
        if (!sound) {
          start.undo();
        }
        start.release();
      }
      return sound;
    } catch (SQLException e) {
      // The transaction is lost, which stock Kettle could have met at the first of these writes.
      throw new LateFailure(writes.get(0), e);
    }
  }

  private static @Nullable SQLException execute(List<Write> batch) throws SQLException {
    PreparedStatement statement = batch.get(0).target.statement;
    for (Write write : batch) {
      Parameter.bind(write.values, statement);
      statement.addBatch();
    }
    try {
      statement.executeBatch();
      return null;
    } catch (SQLException e) {
      statement.clearBatch();
      return e;
    }
  }

  private LateFailure blame(List<Write> batch, SQLException failure) {
    Matcher entry = ENTRY.matcher(String.valueOf(failure.getMessage()));
    if (failure instanceof BatchUpdateException
        && failure.getNextException() != null
        && entry.find()) {
      int index = Math.min(Integer.parseInt(entry.group()), batch.size() - 1);
      return new LateFailure(batch.get(index), failure.getNextException());
    }
    return new LateFailure(writes.get(0), failure);
  }
}
