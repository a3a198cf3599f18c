package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.dialects.Postgres;
import java.util.List;
import java.util.Optional;

/** Sends writes to PostgreSQL as batches of its driver. */
final class PostgresSender implements GroupSender {
  private final Postgres server;

  PostgresSender(Postgres server) {
    this.server = server;
  }

  @Override
  public Optional<String> obstacle(WriteStatement target) {
    if (server.autosaves()) {
      return Optional.of("the driver's option autosave undoes a whole batch for one row");
    }
    return target.change.inserts()
            && server.joinsInserts()
            && (target.drawsKeys() || target.table.checksLate())
        ? Optional.of("the driver's option reWriteBatchedInserts hides which row fails")
        : Optional.empty();
  }

  @Override
  public int send(List<Write> writes) {
    int grouped = 0;
    for (int done = 0; done < writes.size(); ) {
      PostgresBatches batches = new PostgresBatches(writes.subList(done, writes.size()));
      grouped += batches.send(server) ? batches.size() : 0;
      done += batches.size();
    }
    return grouped;
  }
}
