package flowopt.plugin.runtime.jdbc.reads;

import flowopt.plugin.runtime.jdbc.calls.Proxies;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows that were read ahead, as the result of the step's own query. */
public final class StoredResult implements Proxies.Calls {
  private final ResultSetMetaData columns;
  private final Iterator<Object[]> rows;
  private Object[] row = {};
  private boolean wasNull;

  private StoredResult(ResultSetMetaData columns, List<Object[]> rows) {
    this.columns = columns;
    this.rows = rows.iterator();
  }

  public static ResultSet of(ResultSetMetaData columns, List<Object[]> rows) {
    return Proxies.of(ResultSet.class, new StoredResult(columns, rows));
  }

  /** A copy that outlives its result, and fails where the original does. */
  public static ResultSetMetaData copyOf(ResultSetMetaData original) throws SQLException {
    int count = original.getColumnCount();
    Map<String, Object[]> facts = new HashMap<>();
    for (Method method : ResultSetMetaData.class.getDeclaredMethods()) {
      if (method.getParameterCount() == 1) {
        Object[] byColumn = new Object[count];
        Arrays.setAll(byColumn, i -> factOrFailure(original, method, i + 1));
        facts.put(method.getName(), byColumn);
      }
    }
    return Proxies.of(
        ResultSetMetaData.class,
        (method, arguments) -> {
          Object[] byColumn = facts.get(method.getName());
          Object fact = byColumn == null ? (Object) count : byColumn[(Integer) arguments[0] - 1];
          if (fact instanceof Throwable) {
            throw (Throwable) fact;
          }
          return fact;
        });
  }

  private static @Nullable Object factOrFailure(
      ResultSetMetaData original, Method method, int column) {
    try {
      return method.invoke(original, column);
    } catch (ReflectiveOperationException e) {
      return e.getCause();
    }
  }

  @Override
  public @Nullable Object call(Method method, Object[] arguments) throws SQLException {
    switch (method.getName()) {
      case "next":
        if (!rows.hasNext()) {
          return false;
        }
        row = rows.next();
        return true;
      case "wasNull":
        return wasNull;
      case "getMetaData":
        return columns;
      case "close":
        return null;
      case "getLong":
        return valueOr(0L, arguments);
      case "getDouble":
        return valueOr(0.0, arguments);
      case "getBoolean":
        return valueOr(false, arguments);
      case "getString":
      case "getBigDecimal":
      case "getTimestamp":
      case "getDate":
      case "getBytes":
        return valueOr(null, arguments);
      case "getBlob":
        byte[] bytes = (byte[]) valueOr(null, arguments);
        return bytes == null ? null : blobOf(bytes);
      default:
        throw new SQLFeatureNotSupportedException(method.getName());
    }
  }

  /** SerialBlob refuses to give no bytes. */
  private static java.sql.Blob blobOf(byte[] bytes) {
    return Proxies.of(
        java.sql.Blob.class,
        (method, arguments) ->
            method.getName().equals("length") ? (Object) (long) bytes.length : bytes);
  }

  /** Each row gets its own copy of what a later step could change. */
  @SuppressWarnings("JavaUtilDate") // Kettle's rows hold it.
  private @Nullable Object valueOr(@Nullable Object ifNull, Object[] arguments) {
    Object value = row[(Integer) arguments[0] - 1];
    wasNull = value == null;
    if (value instanceof java.util.Date) {
      return ((java.util.Date) value).clone();
    }
    return value instanceof byte[] ? ((byte[]) value).clone() : wasNull ? ifNull : value;
  }
}
