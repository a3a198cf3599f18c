package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** Where a group of writes began. The start of a transaction needs no savepoint, and no request. */
final class RollbackPoint {
  private final KnownServer server;
  private final @Nullable Savepoint savepoint;

  RollbackPoint(KnownServer server) throws SQLException {
    this.server = server;
    if (server.isBetweenTransactions()) {
      savepoint = null;
    } else {
      server.count(1);
      savepoint = server.connection.setSavepoint();
    }
  }

  void undo() throws SQLException {
    server.count(1);
    if (savepoint == null) {
      server.connection.rollback();
    } else {
      server.connection.rollback(savepoint);
    }
  }

  void release() throws SQLException {
    if (savepoint != null) {
      server.count(1);
      server.connection.releaseSavepoint(savepoint);
    }
  }
}
