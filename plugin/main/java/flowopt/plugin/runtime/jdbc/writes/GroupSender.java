package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import flowopt.plugin.runtime.jdbc.dialects.MariaDb;
import flowopt.plugin.runtime.jdbc.dialects.Postgres;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A server's way to take many writes in few round trips. */
interface GroupSender {
  static GroupSender of(KnownServer server) {
    return server instanceof Postgres
        ? new PostgresSender((Postgres) server)
        : new MariaDbSender((MariaDb) server);
  }

  /** Why the writes of this statement cannot be sent in groups. */
  Optional<String> obstacle(WriteStatement target) throws SQLException;

  /**
   * Does what the writes would do one after another.
   *
   * @throws LateFailure for the first that fails
   * @return how many of them went in groups
   */
  int send(List<Write> writes);
}
