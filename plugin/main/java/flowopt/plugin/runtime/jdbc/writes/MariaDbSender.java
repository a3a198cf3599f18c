package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.dialects.MariaDb;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Sends writes to MariaDB as one compound statement. */
final class MariaDbSender implements GroupSender {
  /** A user variable outlives an error, and so tells how far a block came. */
  private static final String PROGRESS = "@flowopt_sent";

  /** No two blocks share a number, not even on a pooled connection. */
  private static final AtomicLong NUMBERS = new AtomicLong(1);

  private final MariaDb server;

  MariaDbSender(MariaDb server) {
    this.server = server;
  }

  @Override
  public Optional<String> obstacle(WriteStatement target) throws SQLException {
    if (server.timesOut()) {
      return Optional.of("max_statement_time would count a whole group of writes");
    }
    return server.preparesAlike("BEGIN NOT ATOMIC SELECT ?;END")
        ? Optional.empty()
        : Optional.of(MariaDb.TWO_PROTOCOLS);
  }

  /** A block runs its statements in order and ends at the first error, keeping those before it. */
  @Override
  public int send(List<Write> writes) {
    long first = NUMBERS.getAndAdd(writes.size() + 1L);
    StringBuilder sql = new StringBuilder("BEGIN NOT ATOMIC ");
    List<Parameter> values = new ArrayList<>();
    for (int i = 0; i < writes.size(); i++) {
      sql.append("SET " + PROGRESS + "=").append(first + i).append(';');
      sql.append(writes.get(i).target.change.text()).append(';');
      values.addAll(writes.get(i).values);
    }
    server.count(1);
    try (PreparedStatement block =
        server.connection.prepareStatement(sql.append("END").toString())) {
      Parameter.bind(values, block);
      block.execute();
      return writes.size();
    } catch (SQLException e) {
      long begun = progress(writes.get(0), e) - first;
      if (begun >= 0 && begun < writes.size()) {
        throw new LateFailure(writes.get((int) begun), e);
      }
      Write.oneByOne(writes);
      return 0;
    }
  }

  private long progress(Write first, SQLException failure) {
    AtomicLong progress = new AtomicLong();
    try {
      if (String.valueOf(failure.getSQLState()).startsWith("08")) {
        throw failure;
      }
      server.ask(
          "SELECT " + PROGRESS,
          Collections.emptyList(),
          0,
          row -> progress.set(row.next() ? row.getLong(1) : 0));
      return progress.get();
    } catch (SQLException e) {
      // The transaction is lost, which stock Kettle could have met at the first of these writes.
      throw new LateFailure(first, failure);
    }
  }
}
