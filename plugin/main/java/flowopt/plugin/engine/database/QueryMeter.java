package flowopt.plugin.engine.database;

import flowopt.plugin.engine.StepMeter;
import flowopt.plugin.engine.Stopwatch;
import flowopt.plugin.engine.digest.ValueHash;
import flowopt.plugin.runtime.jdbc.calls.Proxies;
import flowopt.profile.run.Hashes;
import flowopt.profile.run.Traffic;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the queries that one copy of a step sends for its rows, and how their keys repeat. */
public final class QueryMeter {
  private final Traffic traffic;
  private final StepMeter meter;
  private final boolean keepsHistory;
  private final Set<Long> keys = new HashSet<>();
  private long queries;

  public QueryMeter(Traffic traffic, StepMeter meter, boolean keepsHistory) {
    this.traffic = traffic;
    this.meter = meter;
    this.keepsHistory = keepsHistory;
  }

  public Connection around(Connection connection) {
    return Proxies.of(
        Connection.class,
        (method, arguments) -> {
          if (method.getName().equals("close") && !connection.isClosed()) {
            meter.aside(() -> timeRoundTrip(connection));
          }
          Object result = Proxies.forward(connection, method, arguments);
          return method.getName().equals("prepareStatement")
              ? around((PreparedStatement) Objects.requireNonNull(result))
              : result;
        });
  }

  private PreparedStatement around(PreparedStatement statement) {
    long[] key = {0};
    return Proxies.of(
        PreparedStatement.class,
        (method, arguments) -> {
          String name = method.getName();
          if (name.equals("executeQuery")) {
            count(key[0]);
            key[0] = 0;
            return query(statement, method, arguments);
          }
          if (name.startsWith("set") && arguments.length > 1) {
            key[0] = Hashes.chain(key[0], ValueHash.ofStored(arguments[1]));
          }
          return Proxies.forward(statement, method, arguments);
        });
  }

  private void count(long key) {
    queries++;
    traffic.queries++;
    traffic.newKeys += keys.add(key) ? 1 : 0;
  }

  private @Nullable Object query(PreparedStatement statement, Method method, Object[] arguments)
      throws Throwable {
    long before = Stopwatch.threadCpuNanos();
    Object result = Proxies.forward(statement, method, arguments);
    traffic.driverCpuNanos += meter.isPastSetUp() ? Stopwatch.threadCpuNanos() - before : 0;
    return result;
  }

  /** The step has dealt with so many rows. */
  public void after(long rows) {
    if (keepsHistory && rows > 0) {
      traffic.queriesByRows.put(rows, queries);
      traffic.newKeysByRows.put(rows, (long) keys.size());
    }
  }

  private void timeRoundTrip(Connection connection) {
    if (keepsHistory && meter.readsRows()) {
      OpenConnection.attempt(
          () -> traffic.roundTripNanos = Repeats.medianNanos(turn -> connection.isValid(0)));
    }
  }
}
