package flowopt.plugin.runtime.jdbc;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.calls.Proxies;
import flowopt.plugin.runtime.jdbc.writes.MultiRowInsert;
import flowopt.plugin.runtime.jdbc.writes.WriteStatement;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement that the step has prepared. It notes the parameters, and lets the connection execute.
 */
final class StepStatement implements Proxies.Calls {
  /** By then PostgreSQL and its driver have settled on how they run a statement. */
  private static final int STOCK_RUNS = 10;

  /** The weight of the latest time in the mean is one in so many. */
  private static final int SMOOTHING = 4;

  /** These neither reach the table nor touch the parameters. Another thread may cancel. */
  private static final Set<String> HARMLESS =
      new HashSet<>(
          Arrays.asList(
              "cancel",
              "getMaxRows",
              "setMaxRows",
              "setFetchSize",
              "setFetchDirection",
              "getGeneratedKeys",
              "isClosed"));

  final PreparedStatement real;
  final PreparedStatement standIn = Proxies.of(PreparedStatement.class, this);
  final String sql;
  final boolean returnsKeys;

  /** The rows of a batch that the real statement has not been given. */
  final List<List<Parameter>> batch = new ArrayList<>();

  /** What the connection has made of it. */
  @Nullable WriteStatement target;

  boolean waits;
  @Nullable MultiRowInsert multiRow;

  /** How long one execution takes as stock. */
  long stockNanos;

  private final StepConnection connection;
  private @Nullable Parameter[] values = {};
  private long runs;
  private int batchedInDriver;

  /** A call of the real statement. */
  interface Execution<T> {
    T run() throws SQLException;
  }

  StepStatement(
      StepConnection connection, PreparedStatement real, String sql, boolean returnsKeys) {
    this.connection = connection;
    this.real = real;
    this.sql = sql;
    this.returnsKeys = returnsKeys;
  }

  @Override
  public @Nullable Object call(Method method, Object[] arguments) throws Throwable {
    if (Parameter.isSetter(method, arguments)) {
      return set(method, arguments);
    }
    switch (arguments.length == 0 ? method.getName() : "") {
      case "executeQuery":
        return connection.query(this);
      case "executeUpdate":
        return connection.update(this);
      case "addBatch":
        addBatch();
        return null;
      case "executeBatch":
        return connection.executeBatch(this);
      case "clearBatch":
        batch.clear();
        batchedInDriver = 0;
        break;
      default:
        if (!HARMLESS.contains(method.getName())) {
          connection.beforeAnything();
        }
        if (method.getName().startsWith("execute")) {
          bind();
        }
    }
    return Proxies.forward(real, method, arguments);
  }

  /** The driver gets a value at once if it may reject it, and otherwise only when it needs it. */
  private @Nullable Object set(Method setter, Object[] arguments) throws Throwable {
    int index = (Integer) arguments[0];
    Parameter value = Parameter.of(setter, arguments);
    if (value == null) {
      connection.sendWrites();
      handOverBatch();
    }
    if (value == null || runs == 0 || index > values.length) {
      Proxies.forward(real, setter, arguments);
    } else if (!connection.defersValues()) {
      value.bind(real, index);
    }
    if (index > values.length) {
      values = Arrays.copyOf(values, index);
    }
    values[index - 1] = value;
    return null;
  }

  /** Null if only the driver has one of them. */
  @Nullable List<Parameter> values() {
    return Parameter.listOf(values);
  }

  boolean hasSettled() {
    return runs >= STOCK_RUNS;
  }

  private void bind() throws SQLException {
    for (int i = 0; i < values.length && connection.defersValues(); i++) {
      Parameter value = values[i];
      if (value != null) {
        value.bind(real, i + 1);
      }
    }
  }

  /** Executes with the current parameters, as stock does. */
  <T> T execute(Execution<T> execution) throws SQLException {
    bind();
    return timed(1, execution);
  }

  private <T> T timed(int rows, Execution<T> execution) throws SQLException {
    long began = System.nanoTime();
    try {
      T result = execution.run();
      long nanos = System.nanoTime() - began;
      long each = nanos / Math.max(1, rows);
      // The first runs load classes.
      stockNanos = runs < 2 ? each : stockNanos + (each - stockNanos) / SMOOTHING;
      runs += rows;
      connection.ranAsStock(nanos);
      return result;
    } catch (SQLException e) {
      connection.forget();
      throw e;
    }
  }

  private void addBatch() throws SQLException {
    List<Parameter> row = multiRow == null || batchedInDriver > 0 ? null : values();
    if (row == null) {
      bind();
      real.addBatch();
      batchedInDriver++;
    } else {
      batch.add(row);
    }
  }

  int batchSize() {
    return batch.size() + batchedInDriver;
  }

  private void handOverBatch() throws SQLException {
    for (List<Parameter> row : batch) {
      Parameter.bind(row, real);
      real.addBatch();
      batchedInDriver++;
    }
    batch.clear();
  }

  int[] executeDriversBatch() throws SQLException {
    handOverBatch();
    int rows = batchedInDriver;
    batchedInDriver = 0;
    return timed(rows, real::executeBatch);
  }
}
