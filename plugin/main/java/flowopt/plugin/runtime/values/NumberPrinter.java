package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Fixed;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import org.jspecify.annotations.Nullable;

/** Writes numbers as a DecimalFormat does, unless the rounding is close or the digits are many. */
final class NumberPrinter implements Printer {
  private static final long[] POWERS = NumberParser.POWERS;
  private static final double MOST_EXACT = POWERS[NumberParser.EXACT_DIGITS - 1];
  private static final int MOST_PADDING = 40;

  /** Below {@link #MOST_EXACT}, neither scaling nor the shortest decimal errs by as much. */
  private static final double NEAR_A_TIE = 0.45;

  private final boolean whole;
  private final byte[][] affixes = new byte[4][];
  private final int fewestWhole;
  private final int fewestDecimals;
  private final int mostDecimals;
  private final int groupSize;
  private final byte point;
  private final byte grouping;
  private final byte[] reversed = new byte[4 * MOST_PADDING];

  private NumberPrinter(DecimalFormat format, Fixed.Kind kind, String[] texts) {
    whole = kind == Fixed.Kind.INTEGER;
    for (int i = 0; i < affixes.length; i++) {
      affixes[i] = texts[i].getBytes(StandardCharsets.US_ASCII);
    }
    fewestWhole = format.getMinimumIntegerDigits();
    fewestDecimals = format.getMinimumFractionDigits();
    mostDecimals = format.getMaximumFractionDigits();
    groupSize = format.isGroupingUsed() ? format.getGroupingSize() : 0;
    point = (byte) format.getDecimalFormatSymbols().getDecimalSeparator();
    grouping = (byte) format.getDecimalFormatSymbols().getGroupingSeparator();
  }

  static @Nullable Printer of(DecimalFormat format, Fixed.Kind kind) {
    String[] affixes = {
      format.getPositivePrefix(),
      format.getPositiveSuffix(),
      format.getNegativePrefix(),
      format.getNegativeSuffix()
    };
    DecimalFormatSymbols symbols = format.getDecimalFormatSymbols();
    String used =
        String.join("", affixes)
            + symbols.getDecimalSeparator()
            + (format.isGroupingUsed() ? symbols.getGroupingSeparator() : ' ');
    return isDecimal(format)
            && StandardCharsets.US_ASCII.newEncoder().canEncode(used)
            && !format.isDecimalSeparatorAlwaysShown()
            && format.getRoundingMode() == RoundingMode.HALF_EVEN
            && format.getMaximumIntegerDigits() >= POWERS.length
            && format.getMinimumIntegerDigits() <= MOST_PADDING
            && format.getMinimumFractionDigits() <= MOST_PADDING
        ? new NumberPrinter(format, kind, affixes)
        : null;
  }

  /** No exponent, currency, percentage or foreign digits. */
  static boolean isDecimal(DecimalFormat format) {
    // The pattern of a format that was given none spells out hundreds of digits.
    String pattern = format.toPattern();
    return format.getMultiplier() == 1
        && format.getDecimalFormatSymbols().getZeroDigit() == '0'
        && pattern.indexOf('E') < 0
        && pattern.indexOf('¤') < 0;
  }

  @Override
  public boolean print(long cell, Bytes out) {
    if (whole) {
      return cell != Long.MIN_VALUE && print(cell < 0, Math.abs(cell), 0, out);
    }
    double size = Math.abs(Double.longBitsToDouble(cell));
    int decimals = Math.min(mostDecimals, NumberParser.EXACT_DIGITS);
    while (decimals > 0 && size * POWERS[decimals] >= MOST_EXACT) {
      decimals--;
    }
    double scaled = size * POWERS[decimals];
    double rounded = Math.rint(scaled);
    boolean sure =
        decimals == mostDecimals
            ? Math.abs(scaled - rounded) < NEAR_A_TIE
            : rounded / POWERS[decimals] == size;
    return scaled < MOST_EXACT && sure && print(cell < 0, (long) rounded, decimals, out);
  }

  private boolean print(boolean negative, long digits, int scale, Bytes out) {
    long rest = digits;
    int decimals = scale;
    while (decimals > fewestDecimals && rest % 10 == 0) {
      rest /= 10;
      decimals--;
    }
    int count = 0;
    while (count < fewestDecimals - decimals) {
      reversed[count++] = '0';
    }
    for (int i = 0; i < decimals; i++, rest /= 10) {
      reversed[count++] = (byte) ('0' + rest % 10);
    }
    int fewest = count == 0 ? Math.max(1, fewestWhole) : fewestWhole;
    if (count > 0) {
      reversed[count++] = point;
    }
    for (int i = 0; rest > 0 || i < fewest; i++, rest /= 10) {
      if (groupSize > 0 && i > 0 && i % groupSize == 0) {
        reversed[count++] = grouping;
      }
      reversed[count++] = (byte) ('0' + rest % 10);
    }
    affix(affixes[negative ? 2 : 0], out);
    byte[] target = out.reserve(count);
    while (count > 0) {
      target[out.size++] = reversed[--count];
    }
    affix(affixes[negative ? 3 : 1], out);
    return true;
  }

  private static void affix(byte[] text, Bytes out) {
    if (text.length > 0) {
      out.write(text);
    }
  }
}
