package flowopt.plugin.engine.database;

import flowopt.plugin.engine.StepMeter;
import flowopt.plugin.runtime.jdbc.calls.Proxies;
import flowopt.profile.run.Traffic;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The connection of a step that is rehearsed. Its queries go on to a {@link ReadingConnection}. Its
 * writes are counted, and never reach that or the driver.
 */
public final class WithheldWrites {
  private static final Pattern WRITE = Pattern.compile("(?is)\\s*(INSERT|UPDATE|DELETE)\\s.*");

  private final Connection reading;
  private final Traffic traffic;
  private final StepMeter meter;
  private final List<WithheldStatement> statements = new ArrayList<>();
  private boolean commitsEach = true;
  private boolean uncommitted;

  public WithheldWrites(Connection reading, Traffic traffic, StepMeter meter) {
    this.reading = reading;
    this.traffic = traffic;
    this.meter = meter;
  }

  public Connection asJdbc() {
    return Proxies.of(Connection.class, this::call);
  }

  private @Nullable Object call(Method method, Object[] arguments) throws Throwable {
    switch (method.getName()) {
      case "prepareStatement":
        if (isWrite(arguments)) {
          WithheldStatement statement = new WithheldStatement((String) arguments[0], this);
          statements.add(statement);
          return statement.asJdbc();
        }
        break;
      case "createStatement":
        return plain(
            (Statement) Objects.requireNonNull(Proxies.forward(reading, method, arguments)));
      case "setAutoCommit":
        commitsEach = (Boolean) arguments[0];
        return null;
      case "commit":
        traffic.commits += uncommitted ? 1 : 0;
        uncommitted = false;
        return null;
      case "setSavepoint":
        traffic.otherTrips++;
        return Proxies.of(Savepoint.class, (any, none) -> null);
      case "releaseSavepoint":
        traffic.otherTrips++;
        return null;
      case "close":
        meter.aside(this::timeFinding);
        break;
      default:
        break;
    }
    return Proxies.forward(reading, method, arguments);
  }

  private static boolean isWrite(Object[] arguments) {
    return arguments.length > 0 && WRITE.matcher(String.valueOf(arguments[0])).matches();
  }

  /** A dimension gets its row for unknown keys in this way, once. */
  private Statement plain(Statement statement) {
    return Proxies.of(
        Statement.class,
        (method, arguments) ->
            method.getName().equals("execute") && isWrite(arguments)
                ? (Object) false
                : Proxies.forward(statement, method, arguments));
  }

  void wrote() {
    traffic.writes++;
    traffic.commits += commitsEach ? 1 : 0;
    uncommitted = !commitsEach;
  }

  void wroteBatch(int rows) throws SQLException {
    DatabaseMetaData driver = reading.getMetaData();
    // MySQL's driver sends a batch row by row, unless it is told to rewrite it.
    boolean oneByOne =
        driver.getDriverName().startsWith("MySQL")
            && !driver.getURL().contains("rewriteBatchedStatements=true");
    traffic.writes += oneByOne ? rows : 0;
    traffic.batchedWrites += oneByOne ? 0 : rows;
    traffic.otherTrips += rows > 0 && !oneByOne ? 1 : 0;
    uncommitted |= rows > 0;
  }

  /** If this fails, as for a table that does not exist yet, the time stays 0. */
  private void timeFinding() {
    OpenConnection.attempt(
        () -> {
          double nanos = 0;
          long writes = 0;
          for (WithheldStatement statement : statements) {
            if (statement.executions() > 0) {
              nanos += (double) statement.executions() * statement.timeFinding(reading);
              writes += statement.executions();
            }
          }
          traffic.findNanos = writes == 0 ? traffic.findNanos : nanos / writes;
        });
    statements.clear();
  }
}
