package flowopt.plugin.engine.digest;

import flowopt.profile.run.Capture.Sight;
import flowopt.profile.run.Hashes;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Hashes the values of one column as a reader with a given sight would see them. */
public final class ValueHash {
  private final ValueMetaInterface column;
  private final ValueMetaInterface converted;
  private final Sight sight;

  ValueHash(ValueMetaInterface column, Sight sight) {
    // Copies, since a column's formats are not thread-safe and other steps use the original.
    this.column = column.clone();
    this.converted = column.clone();
    this.converted.setStorageType(ValueMetaInterface.STORAGE_TYPE_NORMAL);
    this.sight = sight;
  }

  long of(@Nullable Object value) {
    if (value == null || column.isStorageNormal()) {
      return ofStored(value);
    }
    try {
      Object plain = column.convertToNormalStorageType(value);
      if (sight == Sight.VALUE || !column.isStorageBinaryString()) {
        return ofStored(plain);
      }
      byte[] text = orEmpty(column.getBinaryString(value));
      return Arrays.equals(text, orEmpty(converted.getBinaryString(plain)))
          ? ofStored(plain)
          : Hashes.chain(ofStored(plain), Hashes.of(text));
    } catch (KettleValueException | ClassCastException e) {
      // A bad value that no step converts is no failure: a text file gets its bytes.
      return ofStored(value);
    }
  }

  /** The hash of a String that holds what a text file would get for this Integer or Date. */
  long ofText(@Nullable Object value) {
    try {
      byte[] text = orEmpty(column.getBinaryString(value));
      return ofStored(text.length == 0 ? null : new String(text, StandardCharsets.ISO_8859_1));
    } catch (KettleValueException | ClassCastException e) {
      return ofStored(value);
    }
  }

  /** Tells classes apart too: a Long in a Number column fails where a Double would not. */
  public static long ofStored(@Nullable Object value) {
    if (value == null) {
      return Hashes.chain(2, 0);
    }
    if (value instanceof String) {
      return Hashes.of((String) value);
    }
    if (value instanceof byte[]) {
      return Hashes.of((byte[]) value);
    }
    return Hashes.chain(Hashes.chain(3, value.getClass().getName().hashCode()), bits(value));
  }

  // Date is how Kettle holds a date.
  @SuppressWarnings("JavaUtilDate")
  private static long bits(Object value) {
    if (value instanceof Long) {
      return (Long) value;
    }
    if (value instanceof Double) {
      return Double.doubleToLongBits((Double) value);
    }
    if (value instanceof Timestamp) {
      return Hashes.chain(((Timestamp) value).getTime(), ((Timestamp) value).getNanos());
    }
    return value instanceof Date ? ((Date) value).getTime() : Hashes.of(value.toString());
  }

  private static byte[] orEmpty(byte @Nullable [] bytes) {
    return bytes == null ? new byte[0] : bytes;
  }
}
