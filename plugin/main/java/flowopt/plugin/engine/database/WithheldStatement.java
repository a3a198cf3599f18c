package flowopt.plugin.engine.database;

import flowopt.plugin.runtime.jdbc.calls.Proxies;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a prepared INSERT, UPDATE or DELETE, with no statement of the driver behind it. It
 * keeps the keys of some executions, to time how long the database takes to find their rows.
 */
final class WithheldStatement {
  private static final Pattern INSERT =
      Pattern.compile("(?is)\\s*INSERT\\s+INTO\\s+(.+?)\\s*\\(.*");
  private static final Pattern BY_KEY =
      Pattern.compile(
          "(?is)\\s*(?:UPDATE|DELETE\\s+FROM)\\s+(.+?)(?:\\s+SET\\s.*?)?(?<!\\w)WHERE\\s(.*)");
  private static final int KEPT = 100;

  private final WithheldWrites owner;

  /** The SELECT that finds the same rows, which takes the write's last parameters. */
  private final String finder;

  private final int parametersBefore;
  private final Map<Integer, Setting> settings = new HashMap<>();
  private final List<List<Setting>> kept = new ArrayList<>();
  private long executions;
  private int batch;

  /** One call that sets a parameter. */
  private static final class Setting {
    final Method setter;
    final Object[] arguments;

    Setting(Method setter, Object[] arguments) {
      this.setter = setter;
      this.arguments = arguments;
    }
  }

  WithheldStatement(String sql, WithheldWrites owner) throws SQLException {
    this.owner = owner;
    Matcher insert = INSERT.matcher(sql);
    Matcher byKey = BY_KEY.matcher(sql);
    if (insert.matches()) {
      finder = "SELECT 1 FROM " + insert.group(1) + " WHERE 1 = 0";
    } else if (byKey.matches()) {
      finder = "SELECT 1 FROM " + byKey.group(1) + " WHERE " + byKey.group(2);
    } else {
      throw new SQLException("Not rehearsed, since the statement is not understood");
    }
    parametersBefore = parameters(sql) - parameters(finder);
  }

  private static int parameters(String sql) {
    return (int) sql.chars().filter(each -> each == '?').count();
  }

  PreparedStatement asJdbc() {
    return Proxies.of(PreparedStatement.class, this::call);
  }

  private @Nullable Object call(Method method, Object[] arguments) throws SQLException {
    switch (method.getName()) {
      case "executeUpdate":
        keep();
        owner.wrote();
        return 1;
      case "addBatch":
        keep();
        batch++;
        return null;
      case "executeBatch":
        int[] counts = new int[batch];
        Arrays.fill(counts, 1);
        owner.wroteBatch(batch);
        batch = 0;
        return counts;
      case "getGeneratedKeys":
        return madeUpKey();
      default:
        set(method, arguments);
        return nothing(method);
    }
  }

  private void set(Method method, Object[] arguments) {
    if (kept.size() < KEPT && arguments.length > 1 && method.getName().startsWith("set")) {
      int place = (Integer) arguments[0] - parametersBefore;
      if (place > 0) {
        Object[] moved = arguments.clone();
        moved[0] = place;
        settings.put(place, new Setting(method, moved));
      }
    }
  }

  private void keep() {
    if (executions++ < KEPT) {
      kept.add(new ArrayList<>(settings.values()));
    }
  }

  /** Without metadata, Kettle takes the result for one whole number. */
  private ResultSet madeUpKey() {
    return Proxies.of(
        ResultSet.class,
        (method, arguments) ->
            method.getName().equals("next")
                ? (Object) true
                : method.getName().equals("getLong") ? (Object) executions : nothing(method));
  }

  private static @Nullable Object nothing(Method method) {
    Class<?> type = method.getReturnType();
    return type.isPrimitive() && type != void.class
        ? Array.get(Array.newInstance(type, 1), 0)
        : null;
  }

  long executions() {
    return executions;
  }

  long timeFinding(Connection reading) throws SQLException, ReflectiveOperationException {
    try (PreparedStatement select = reading.prepareStatement(finder)) {
      return Repeats.medianNanos(
          turn -> {
            for (Setting setting : kept.get(turn % kept.size())) {
              setting.setter.invoke(select, setting.arguments);
            }
            select.executeQuery().close();
          });
    }
  }
}
