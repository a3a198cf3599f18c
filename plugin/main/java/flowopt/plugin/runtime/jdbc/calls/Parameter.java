package flowopt.plugin.runtime.jdbc.calls;

import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** A parameter as the step set it. Two are equal only if the driver gets the very same call. */
public final class Parameter {
  public enum Kind {
    NULL,
    LONG,
    DOUBLE,
    DECIMAL,
    BOOLEAN,
    TEXT,
    /** A text that Kettle 8 gives as a stream, since it fills its field. */
    STREAM,
    TIMESTAMP,
    DATE,
    BYTES
  }

  private static final int OVERHEAD_BYTES = 32;

  /** In UTF-8, or with an escape. */
  private static final int BYTES_PER_CHAR = 3;

  public final Kind kind;

  /** For a null, its SQL type. */
  public final Object content;

  private final @Nullable Calendar calendar;

  private Parameter(Kind kind, Object content, @Nullable Calendar calendar) {
    this.kind = kind;
    this.content = content;
    this.calendar = calendar;
  }

  public static Parameter text(String text) {
    return new Parameter(Kind.TEXT, text, null);
  }

  /** A copy, or null if one is missing. */
  public static @Nullable List<Parameter> listOf(@Nullable Parameter[] values) {
    List<Parameter> list = new ArrayList<>(values.length);
    for (Parameter value : values) {
      if (value == null) {
        return null;
      }
      list.add(value);
    }
    return list;
  }

  public static boolean isSetter(Method method, Object[] arguments) {
    return arguments.length >= 2 && method.getName().startsWith("set");
  }

  /** Null for a call that cannot be repeated, or that a driver may reject. */
  public static @Nullable Parameter of(Method setter, Object[] arguments) {
    Object content = arguments[1];
    if (content instanceof StringReader
        && arguments.length == 3
        && arguments[2] instanceof Integer) {
      return streamed((StringReader) content, (Integer) arguments[2]);
    }
    Calendar calendar =
        arguments.length == 3 && arguments[2] instanceof Calendar ? (Calendar) arguments[2] : null;
    if (content == null || (arguments.length > 2 && calendar == null)) {
      return null;
    }
    switch (setter.getName()) {
      case "setNull":
        return new Parameter(Kind.NULL, content, null);
      case "setLong":
        return new Parameter(Kind.LONG, content, null);
      case "setDouble":
        return Double.isFinite((Double) content) ? new Parameter(Kind.DOUBLE, content, null) : null;
      case "setBigDecimal":
        return new Parameter(Kind.DECIMAL, content, null);
      case "setBoolean":
        return new Parameter(Kind.BOOLEAN, content, null);
      case "setString":
        return new Parameter(Kind.TEXT, content, null);
      case "setTimestamp":
        return new Parameter(Kind.TIMESTAMP, ((Timestamp) content).clone(), calendar);
      case "setDate":
        return new Parameter(Kind.DATE, ((Date) content).clone(), calendar);
      case "setBytes":
        return new Parameter(Kind.BYTES, ByteBuffer.wrap(((byte[]) content).clone()), null);
      default:
        return null;
    }
  }

  private static @Nullable Parameter streamed(StringReader reader, int length) {
    char[] text = new char[length];
    try {
      boolean whole = length == 0 || reader.read(text) == length;
      reader.reset();
      return whole ? new Parameter(Kind.STREAM, new String(text), null) : null;
    } catch (IOException e) {
      return null;
    }
  }

  public static void bind(List<Parameter> values, PreparedStatement statement) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      values.get(i).bind(statement, i + 1);
    }
  }

  public void bind(PreparedStatement statement, int index) throws SQLException {
    switch (kind) {
      case NULL:
        statement.setNull(index, (Integer) content);
        return;
      case LONG:
        statement.setLong(index, (Long) content);
        return;
      case DOUBLE:
        statement.setDouble(index, (Double) content);
        return;
      case DECIMAL:
        statement.setBigDecimal(index, (BigDecimal) content);
        return;
      case BOOLEAN:
        statement.setBoolean(index, (Boolean) content);
        return;
      case TEXT:
        statement.setString(index, (String) content);
        return;
      case STREAM:
        statement.setCharacterStream(index, new StringReader((String) content), length());
        return;
      case BYTES:
        statement.setBytes(index, ((ByteBuffer) content).array());
        return;
      case TIMESTAMP:
        if (calendar == null) {
          statement.setTimestamp(index, (Timestamp) content);
        } else {
          statement.setTimestamp(index, (Timestamp) content, calendar);
        }
        return;
      case DATE:
        if (calendar == null) {
          statement.setDate(index, (Date) content);
        } else {
          statement.setDate(index, (Date) content, calendar);
        }
        return;
    }
  }

  /** The most that these values take in a request. */
  public static long bytes(List<Parameter> values) {
    long bytes = 0;
    for (Parameter value : values) {
      bytes += OVERHEAD_BYTES + (long) BYTES_PER_CHAR * value.length();
    }
    return bytes;
  }

  private int length() {
    if (kind == Kind.DECIMAL) {
      BigDecimal number = (BigDecimal) content;
      return number.precision() + Math.abs(number.scale());
    }
    return content instanceof String
        ? ((String) content).length()
        : kind == Kind.BYTES ? ((ByteBuffer) content).capacity() : 0;
  }

  /** For a date or timestamp, what a clock shows in the zone that the driver is given. */
  @SuppressWarnings("JavaUtilDate") // Both of JDBC's classes extend it.
  public LocalDateTime localTime() {
    java.util.Date time = (java.util.Date) content;
    TimeZone zone = calendar == null ? TimeZone.getDefault() : calendar.getTimeZone();
    long millis = time.getTime() + zone.getOffset(time.getTime());
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(millis, 1000L),
        kind == Kind.TIMESTAMP ? ((Timestamp) time).getNanos() : 0,
        ZoneOffset.UTC);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Parameter)) {
      return false;
    }
    Parameter that = (Parameter) other;
    return kind == that.kind && content.equals(that.content) && zone().equals(that.zone());
  }

  private String zone() {
    return calendar == null ? "" : calendar.getTimeZone().getID();
  }

  @Override
  public int hashCode() {
    return content.hashCode();
  }
}
