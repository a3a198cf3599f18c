package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import org.jspecify.annotations.Nullable;

/** Reads a minus, digits with their grouping, and a fraction, as a DecimalFormat does. */
final class NumberParser implements Parser {
  /** Up to here whole numbers and powers of ten are exact, so one division rounds right. */
  static final int EXACT_DIGITS = 15;

  static final long[] POWERS = new long[19];

  static {
    POWERS[0] = 1;
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = 10 * POWERS[i - 1];
    }
  }

  private static final int NO_BYTE = 256;

  private final boolean whole;
  private final int point;
  private final int grouping;

  private NumberParser(DecimalFormat format, Fixed.Kind kind) {
    DecimalFormatSymbols symbols = format.getDecimalFormatSymbols();
    whole = kind == Fixed.Kind.INTEGER;
    point = whole ? NO_BYTE : ascii(symbols.getDecimalSeparator());
    boolean groups =
        format.isGroupingUsed() && symbols.getGroupingSeparator() != symbols.getDecimalSeparator();
    grouping = groups ? ascii(symbols.getGroupingSeparator()) : NO_BYTE;
  }

  private static int ascii(char symbol) {
    return symbol < 128 ? symbol : NO_BYTE;
  }

  static @Nullable Parser of(DecimalFormat format, Fixed.Kind kind) {
    return hasOnlyMinus(format) && !format.isParseIntegerOnly() && !format.isParseBigDecimal()
        ? new NumberParser(format, kind)
        : null;
  }

  static boolean hasOnlyMinus(DecimalFormat format) {
    return NumberPrinter.isDecimal(format)
        && format.getPositivePrefix().isEmpty()
        && format.getPositiveSuffix().isEmpty()
        && format.getNegativePrefix().equals("-")
        && format.getNegativeSuffix().isEmpty();
  }

  @Override
  public long parse(byte[] bytes, int start, int end) {
    boolean negative = bytes[start] == '-';
    long value = 0;
    int digits = 0;
    int beforePoint = -1;
    for (int i = negative ? start + 1 : start; i < end; i++) {
      int next = bytes[i];
      if (next >= '0' && next <= '9') {
        value = 10 * value + (next - '0');
        digits++;
      } else if (beforePoint >= 0 || digits == 0 || i == end - 1) {
        return Packed.NULL;
      } else if (next == point) {
        beforePoint = digits;
      } else if (next != grouping) {
        return Packed.NULL;
      }
    }
    if (digits == 0 || digits > (whole ? POWERS.length - 1 : EXACT_DIGITS)) {
      return Packed.NULL;
    }
    if (whole) {
      return negative ? -value : value;
    }
    double number = beforePoint < 0 ? value : value / (double) POWERS[digits - beforePoint];
    return Double.doubleToRawLongBits(negative ? -number : number);
  }
}
