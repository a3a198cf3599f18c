package flowopt.plugin.steps.join;

import flowopt.plugin.steps.Findings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Reads the key and the time from the rows of one stream of the join. */
final class JoinFields {
  private final JoinInput input;
  private final RowMetaInterface layout;
  private final List<Field> keys = new ArrayList<>();
  private final @Nullable Field time;

  private static final class Field {
    final int index;
    final ValueMetaInterface meta;
    final boolean isPlainText;
    final boolean isPlainInteger;

    Field(int index, ValueMetaInterface meta) {
      this.index = index;
      this.meta = meta;
      isPlainText =
          meta.isStorageNormal()
              && meta.isString()
              && !meta.isOutputPaddingEnabled()
              && meta.getTrimType() == ValueMetaInterface.TRIM_TYPE_NONE;
      isPlainInteger = meta.isStorageNormal() && meta.isInteger();
    }

    /** Whether Kettle would give the value back as it is, which takes it several calls to see. */
    boolean needsNoReading(@Nullable Object stored) {
      return stored instanceof Long
          ? isPlainInteger
          : isPlainText && stored instanceof String && !((String) stored).isEmpty();
    }
  }

  JoinFields(JoinInput input, RowMetaInterface rowLayout) {
    this.input = input;
    layout = rowLayout.clone();
    for (String name : input.keys()) {
      Field key = find(name);
      if (key.meta.getType() == ValueMetaInterface.TYPE_SERIALIZABLE) {
        throw Findings.refusal("Join.Error.KeyKind", input.getStepName(), name);
      }
      keys.add(key);
    }
    time = input.getTimeField().isEmpty() ? null : find(input.getTimeField());
    if (time != null && !time.meta.isInteger() && !isCalendarTime()) {
      throw Findings.refusal("Join.Error.TimeKind", input.getStepName(), input.getTimeField());
    }
  }

  private Field find(String name) {
    int index = layout.indexOfValue(name);
    if (index < 0) {
      throw Findings.refusal("Join.Error.NoField", input.getStepName(), name);
    }
    return new Field(index, layout.getValueMeta(index));
  }

  RowMetaInterface layout() {
    return layout;
  }

  private boolean isCalendarTime() {
    return time != null
        && (time.meta.getType() == ValueMetaInterface.TYPE_DATE
            || time.meta.getType() == ValueMetaInterface.TYPE_TIMESTAMP);
  }

  /** Keys of different types would silently never match, so they are refused. */
  void requireLike(JoinFields first) {
    for (int i = 0; i < Math.min(keys.size(), first.keys.size()); i++) {
      if (keys.get(i).meta.getType() != first.keys.get(i).meta.getType()) {
        throw mismatch(keys.get(i), first, first.keys.get(i));
      }
    }
    if (time != null && first.time != null && isCalendarTime() != first.isCalendarTime()) {
      throw mismatch(time, first, first.time);
    }
  }

  private RuntimeException mismatch(Field field, JoinFields other, Field otherField) {
    return Findings.refusal(
        "Join.Error.Types",
        input.getStepName(),
        field.meta.getName(),
        field.meta.getTypeDesc(),
        other.input.getStepName(),
        otherField.meta.getName(),
        otherField.meta.getTypeDesc());
  }

  /** An object that equals those of matching rows, or null if any part of the key is null. */
  @Nullable Object key(Object[] row, long rowNumber) {
    if (keys.size() == 1) {
      return read(keys.get(0), row, rowNumber);
    }
    List<Object> parts = new ArrayList<>(keys.size());
    for (Field key : keys) {
      parts.add(read(key, row, rowNumber));
    }
    return parts.contains(null) ? null : parts;
  }

  /** In milliseconds. Without a time field the streams take turns, so it is the row's number. */
  long time(Object[] row, long rowNumber) {
    if (time == null) {
      return rowNumber;
    }
    Object value = read(time, row, rowNumber);
    if (value == null) {
      throw Findings.refusal(
          "Join.Error.NullTime", input.getStepName(), time.meta.getName(), rowNumber);
    }
    return value instanceof Long ? (Long) value : millis((Date) value);
  }

  private @Nullable Object read(Field field, Object[] row, long rowNumber) {
    try {
      Object stored = row[field.index];
      if (field.needsNoReading(stored)) {
        return stored;
      }
      return field.meta.isNull(stored) ? null : plain(field.meta, stored);
    } catch (KettleValueException | RuntimeException e) {
      // Kettle's own message quotes the value, and so is kept out of the log.
      throw Findings.refusal(
          "Join.Error.Unreadable", input.getStepName(), field.meta.getName(), rowNumber);
    }
  }

  /** The value in a form in which Java's equality is Kettle's. */
  private static Object plain(ValueMetaInterface meta, Object stored) throws KettleValueException {
    switch (meta.getType()) {
      case ValueMetaInterface.TYPE_STRING:
        return meta.getString(stored);
      case ValueMetaInterface.TYPE_BIGNUMBER:
        return meta.getBigNumber(stored).stripTrailingZeros();
      case ValueMetaInterface.TYPE_DATE:
        return millis(meta.getDate(stored));
      case ValueMetaInterface.TYPE_BINARY:
        return ByteBuffer.wrap(meta.getBinary(stored));
      case ValueMetaInterface.TYPE_INTEGER:
        return meta.getInteger(stored);
      default:
        return meta.convertToNormalStorageType(stored);
    }
  }

  @SuppressWarnings("JavaUtilDate")
  private static long millis(Date date) {
    return date.getTime();
  }
}
