package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.text.SimpleDateFormat;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaTimestamp;

/** Kettle's Timestamps as nanoseconds since 1970, for sorting and printing. */
@SuppressWarnings("JavaUtilDate") // Kettle's rows hold them.
public final class Timestamps {
  private static final long SECOND = 1_000_000_000;
  private static final long MILLISECOND = 1_000_000;
  private static final long MOST_SECONDS = Long.MAX_VALUE / SECOND - 1;

  /** What the usual mask has behind the milliseconds. */
  private static final String FINER = "SSSSSS";

  private static final Timestamp PROBE = Timestamp.valueOf("2024-02-29 13:14:15.012345678");

  private Timestamps() {}

  public static boolean isPlain(ValueMetaInterface field) {
    return field.getClass() == ValueMetaTimestamp.class
        && field.getType() == ValueMetaInterface.TYPE_TIMESTAMP
        && field.isStorageNormal()
        && field.getConversionMetadata() == null;
  }

  /** Null if a value is no Timestamp. Null too if one is over 292 years away from 1970. */
  public static @Nullable Fixed nanosOf(Column column) {
    long[] cells = new long[column.size()];
    for (int row = 0; row < cells.length; row++) {
      Object value = column.get(row);
      cells[row] = nanosOf(value);
      if (cells[row] == Packed.NULL && value != null) {
        return null;
      }
    }
    return new Fixed(Fixed.Kind.INTEGER, cells);
  }

  private static long nanosOf(@Nullable Object value) {
    if (value == null || value.getClass() != Timestamp.class) {
      return Packed.NULL;
    }
    long seconds = Math.floorDiv(((Timestamp) value).getTime(), 1000);
    return Math.abs(seconds) > MOST_SECONDS
        ? Packed.NULL
        : seconds * SECOND + ((Timestamp) value).getNanos();
  }

  /** For the cells of {@link #nanosOf}. Null if the field's format is not plain. */
  public static @Nullable Printer printer(ValueMetaInterface field) throws KettleValueException {
    SimpleDateFormat format = field.getDateFormat();
    String pattern = format.toPattern();
    int finer = pattern.endsWith("SSS" + FINER) ? FINER.length() : 0;
    DateMask mask = DateMask.of(format, pattern.substring(0, pattern.length() - finer));
    if (mask == null) {
      return null;
    }
    Printer printer =
        (nanos, out) -> {
          boolean plain = mask.print(Math.floorDiv(nanos, MILLISECOND), out);
          if (plain) {
            writeDigits(Math.floorMod(nanos, MILLISECOND), finer, out);
          }
          return plain;
        };
    // Kettle writes the fraction by another locale than the rest.
    Bytes text = new Bytes();
    return printer.print(nanosOf(PROBE), text)
            && new String(text.copyFrom(0), StandardCharsets.US_ASCII)
                .equals(field.getString(PROBE))
        ? printer
        : null;
  }

  private static void writeDigits(long number, int digits, Bytes out) {
    byte[] target = out.reserve(digits);
    long rest = number;
    for (int i = digits - 1; i >= 0; i--, rest /= 10) {
      target[out.size + i] = (byte) ('0' + rest % 10);
    }
    out.size += digits;
  }
}
