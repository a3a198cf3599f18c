package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the catalog says of a column, and so which values it treats plainly. */
public final class Column {
  enum Family {
    /** Integers and decimals. */
    EXACT,
    DOUBLE,
    BOOLEAN,
    TEXT,
    DATE,
    TIMESTAMP,
    OTHER
  }

  static final int LAST_ASCII = 0x7f;
  static final int MICROSECOND_DIGITS = 6;

  /** Servers sort and index only the start of a longer text. */
  private static final int LONGEST_KEY = 200;

  /** A double with no more digits reads the same as a decimal. */
  private static final int DOUBLE_DIGITS = 15;

  private static final int MOST_DIGITS = 30;
  private static final int NANOSECOND_DIGITS = 9;
  private static final int FIRST_YEAR = 1000;
  private static final int LAST_YEAR = 9998;
  private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9][0-9]{0,14}");

  Family family = Family.OTHER;

  /** Of a text, in characters. */
  public long length;

  int lastCodePoint;

  /** Digits after the point, of a number or of seconds. */
  int scale;

  BigDecimal least = BigDecimal.ZERO;
  BigDecimal most = BigDecimal.ZERO;
  boolean nullable;

  /** It may take a number from a counter that no rollback resets. */
  boolean counted;

  /** The database sets it when it writes other columns. */
  boolean computed;

  /** Its value may collide with that of another row. */
  boolean constrained;

  /** No two rows share a value. */
  boolean identifying;

  /** SQL for a parameter that is compared with this column, in a table of keys. */
  String compared = "?";

  /**
   * SQL for a parameter as this column would store it. Numbers have none, and Java compares them.
   */
  @Nullable String stored;

  void isInteger(int bits, boolean signed) {
    family = Family.EXACT;
    BigDecimal count = BigDecimal.valueOf(2).pow(signed ? bits - 1 : bits);
    least = signed ? count.negate() : BigDecimal.ZERO;
    most = count.subtract(BigDecimal.ONE);
  }

  void isDecimal(int precision, int digitsAfterPoint, boolean signed) {
    family = Family.EXACT;
    scale = digitsAfterPoint;
    most = BigDecimal.TEN.pow(precision).subtract(BigDecimal.ONE).movePointLeft(scale);
    least = signed ? most.negate() : BigDecimal.ZERO;
  }

  /** Whether a write of this value cannot fail for the column's type, though it may be rounded. */
  public boolean accepts(Parameter value) {
    if (value.kind == Parameter.Kind.NULL) {
      return nullable;
    }
    switch (family) {
      case EXACT:
        BigDecimal number = number(value);
        return number != null && number.compareTo(least) >= 0 && number.compareTo(most) <= 0;
      case DOUBLE:
        return value.kind == Parameter.Kind.DOUBLE || value.kind == Parameter.Kind.LONG;
      case BOOLEAN:
        return value.kind == Parameter.Kind.BOOLEAN;
      case TEXT:
        // A driver may send a stream as bytes.
        return value.content instanceof String
            && fits(
                (String) value.content,
                value.kind == Parameter.Kind.STREAM ? LAST_ASCII : lastCodePoint);
      case DATE:
      case TIMESTAMP:
        return (value.kind == Parameter.Kind.TIMESTAMP || value.kind == Parameter.Kind.DATE)
            && value.localTime().getYear() >= FIRST_YEAR
            && value.localTime().getYear() <= LAST_YEAR;
      case OTHER:
        return false;
    }
    throw new AssertionError(family);
  }

  private boolean fits(String text, int lastPoint) {
    if (text.length() > Math.min(length, LONGEST_KEY)) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      int point = text.codePointAt(i);
      // MariaDB's latin1 has other characters where Unicode has its second block of controls.
      boolean odd = point == 0 || (point > LAST_ASCII && Character.isISOControl(point));
      if (point > lastPoint || odd || Character.getType(point) == Character.SURROGATE) {
        return false;
      }
      i += Character.charCount(point) - 1;
    }
    return true;
  }

  /**
   * Whether a row that is written with this value can be found only by values of the same {@link
   * #token} and the same {@link #stored} form, and whether this value finds only such rows.
   */
  public boolean isPlainKey(Parameter value) {
    if (computed || family == Family.DOUBLE || !accepts(value)) {
      return false;
    }
    BigDecimal number = family == Family.EXACT ? number(value) : null;
    if (number == null) {
      return !(counted && value.kind == Parameter.Kind.NULL);
    }
    boolean roundTrips =
        value.kind != Parameter.Kind.DOUBLE
            || (scale <= MICROSECOND_DIGITS
                && number.precision() - number.scale() + scale <= DOUBLE_DIGITS);
    return roundTrips && number.scale() <= scale && !(counted && number.signum() == 0);
  }

  /** For a plain key, what Java can compare of it. */
  public Object token(Parameter value) {
    BigDecimal number = family == Family.EXACT ? number(value) : null;
    return number != null
        ? number
        : family == Family.BOOLEAN && value.kind != Parameter.Kind.NULL
            ? value.content
            : value.kind == Parameter.Kind.NULL;
  }

  /** Whether the value compares from a table of keys just as it does as a parameter. */
  public boolean joinsWith(Parameter value, boolean equality) {
    if (value.kind == Parameter.Kind.NULL || family == Family.DOUBLE || !accepts(value)) {
      return false;
    }
    if (family == Family.TEXT) {
      return value.kind == Parameter.Kind.TEXT && !((String) value.content).endsWith(" ");
    }
    if (family == Family.DATE || family == Family.TIMESTAMP) {
      // An index may be probed with a value that is cut to the column's precision.
      LocalDateTime time = value.localTime();
      int digits = equality ? scale : MICROSECOND_DIGITS;
      return time.toLocalTime().toNanoOfDay() % (int) Math.pow(10, NANOSECOND_DIGITS - digits) == 0
          && (family == Family.TIMESTAMP
              || !equality
              || time.toLocalTime().equals(LocalTime.MIDNIGHT));
    }
    BigDecimal number = number(value);
    return family == Family.BOOLEAN
        || (number != null
            && number.scale() <= scale
            && (scale == 0
                || value.kind == Parameter.Kind.LONG
                || value.kind == Parameter.Kind.DECIMAL)
            && (value.kind != Parameter.Kind.DOUBLE || isPlainKey(value)));
  }

  /** Without trailing zeros. MariaDB also takes a text or a boolean for a number. */
  private static @Nullable BigDecimal number(Parameter value) {
    switch (value.kind) {
      case LONG:
        return BigDecimal.valueOf((Long) value.content).stripTrailingZeros();
      case DOUBLE:
        return BigDecimal.valueOf((Double) value.content).stripTrailingZeros();
      case DECIMAL:
        BigDecimal number = (BigDecimal) value.content;
        return number.precision() <= MOST_DIGITS && Math.abs(number.scale()) <= DOUBLE_DIGITS
            ? number.stripTrailingZeros()
            : null;
      case BOOLEAN:
        return (Boolean) value.content ? BigDecimal.ONE : BigDecimal.ZERO;
      case TEXT:
        String text = (String) value.content;
        return WHOLE_NUMBER.matcher(text).matches()
            ? new BigDecimal(text).stripTrailingZeros()
            : null;
      default:
        return null;
    }
  }

  public boolean isComputed() {
    return computed;
  }

  public boolean isConstrained() {
    return constrained;
  }

  public boolean isCounted() {
    return counted;
  }

  public boolean isIdentifying() {
    return identifying;
  }

  public String comparedSql() {
    return compared;
  }

  public @Nullable String storedSql() {
    return stored;
  }

  public boolean isExactNumber() {
    return family == Family.EXACT;
  }

  /** Servers sort only the start of a long text, and the other types by rules of their own. */
  public boolean sortsPlainly() {
    return family == Family.EXACT || family == Family.DATE || family == Family.TIMESTAMP;
  }
}
