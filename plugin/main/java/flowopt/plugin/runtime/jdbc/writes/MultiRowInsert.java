package flowopt.plugin.runtime.jdbc.writes;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import flowopt.plugin.runtime.jdbc.dialects.Table;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Sends a batch of inserts as a few statements of many rows each. */
public final class MultiRowInsert {
  /** Longer statements save no more, and one size lets the server reuse its plan. */
  private static final int MOST_ROWS = 125;

  private final KnownServer server;
  private final WriteStatement target;
  private final boolean drawsKeys;

  public MultiRowInsert(KnownServer server, WriteStatement target) throws Refusal {
    this.server = server;
    this.target = target;
    Table table = target.table;
    drawsKeys =
        target.drawsKeys()
            || (!server.drawsKeysRowByRow()
                && target.assigned.stream().anyMatch(column -> column.isCounted()));
    Optional<String> obstacle = server.obstacleToMultiRow();
    if (obstacle.isPresent()) {
      throw new Refusal(obstacle.get());
    }
    if (table.checksLate()) {
      throw new Refusal(target.change.table() + " has a foreign key to itself");
    }
    if (drawsKeys
        && (table.checksRows()
            || table.columns().stream().anyMatch(column -> column.isComputed())
            || target.assigned.stream()
                .anyMatch(column -> column.isConstrained() || column.isCounted()))) {
      throw new Refusal("a batch that fails a constraint would draw other generated keys");
    }
  }

  /** False if nothing has changed, and the driver's own batch must take the rows. */
  public boolean insert(List<List<Parameter>> rows) throws SQLException {
    if (rows.size() <= 2 || !rows.stream().allMatch(this::isSafe)) {
      return false;
    }
    // The step commits after each batch, which releases it.
    RollbackPoint start = new RollbackPoint(server);
    try {
      send(rows);
      return true;
    } catch (SQLException e) {
      if (!(drawsKeys && server.drawsKeysRowByRow()) && undo(start)) {
        return false;
      }
      int[] counts = new int[rows.size()];
      Arrays.fill(counts, java.sql.Statement.EXECUTE_FAILED);
      SQLException failure = new BatchUpdateException(e.getMessage(), e.getSQLState(), counts, e);
      failure.setNextException(e);
      throw failure;
    }
  }

  /** No rollback returns a key, so a table that draws them gets only rows that cannot fail. */
  private boolean isSafe(List<Parameter> row) {
    for (int i = 0; drawsKeys && i < row.size(); i++) {
      if (!target.assigned.get(i).accepts(row.get(i))) {
        return false;
      }
    }
    return Parameter.bytes(row) <= server.requestBytes() / MOST_ROWS;
  }

  private void send(List<List<Parameter>> rows) throws SQLException {
    int each = Math.max(1, Math.min(MOST_ROWS, Dialect.MOST_PARAMETERS / target.assigned.size()));
    int whole = rows.size() - rows.size() % each;
    send(rows.subList(0, whole), each);
    send(rows.subList(whole, rows.size()), rows.size() - whole);
  }

  private void send(List<List<Parameter>> rows, int each) throws SQLException {
    if (rows.isEmpty()) {
      return;
    }
    server.count(1);
    try (PreparedStatement statement =
        server.connection.prepareStatement(target.change.textFor(each))) {
      int index = 0;
      for (List<Parameter> row : rows) {
        for (Parameter value : row) {
          value.bind(statement, ++index);
        }
        if (index == each * row.size()) {
          statement.addBatch();
          index = 0;
        }
      }
      statement.executeBatch();
    }
  }

  private static boolean undo(RollbackPoint start) {
    try {
      start.undo();
      return true;
    } catch (SQLException e) {
      return false;
    }
  }
}
