package flowopt.plugin.engine.database;

import flowopt.profile.run.CountQuery;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.Trans;

/** Asks a database for a count, and gives up soon: a profile can do without one. */
public final class QueryCount {
  private static final int SECONDS = 2;

  private QueryCount() {}

  /** Empty if the database refuses the query or takes too long. */
  public static Optional<Long> of(CountQuery query, Trans run) {
    FutureTask<Long> count = new FutureTask<>(() -> ask(query, run));
    // On a thread of its own, since not every driver honours a timeout.
    new Thread(count, "flowopt count").start();
    try {
      return Optional.of(count.get(SECONDS + 1, TimeUnit.SECONDS));
    } catch (ExecutionException | TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private static long ask(CountQuery query, Trans run) throws KettleException, SQLException {
    Database database = new Database(run, run.getTransMeta().findDatabase(query.connection));
    database.shareVariablesWith(run);
    database.connect();
    try (Statement statement = database.getConnection().createStatement()) {
      statement.setQueryTimeout(SECONDS);
      String sql = query.replacesVariables ? run.environmentSubstitute(query.sql) : query.sql;
      try (ResultSet result = statement.executeQuery(sql)) {
        result.next();
        return result.getLong(1);
      }
    } finally {
      database.disconnect();
    }
  }
}
