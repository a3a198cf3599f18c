package flowopt.plugin.steps.filter;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaAndData;
import org.pentaho.di.core.row.ValueMetaInterface;

/**
 * A lazily converted field, read once for a test. To compare one with a constant, Kettle prints the
 * constant and then parses each side up to three times, for every row.
 */
final class LazyField {
  private final ValueMetaInterface stored;

  /** Describes what {@link #read} gives. */
  final ValueMetaInterface converted;

  private LazyField(ValueMetaInterface stored) {
    this.stored = stored;
    converted = stored.clone();
    converted.setStorageType(ValueMetaInterface.STORAGE_TYPE_NORMAL);
  }

  /** Nothing for a field that is not lazy, or of a type with conversions of its own. */
  static Optional<LazyField> of(ValueMetaInterface field) {
    boolean plain =
        field.isString() || field.isNumeric() || field.getType() == ValueMetaInterface.TYPE_DATE;
    return plain && field.isStorageBinaryString() && field.getStorageMetadata() != null
        ? Optional.of(new LazyField(field))
        : Optional.empty();
  }

  @Nullable Object read(@Nullable Object value) throws KettleValueException {
    return stored.convertToNormalStorageType(value);
  }

  /**
   * What the constant is after Kettle has printed and parsed it, which can round it. The mask that
   * it prints with depends on its version, so both are tried and Kettle says which it finds equal.
   */
  Optional<Object> asCompared(ValueMetaAndData constant) {
    ValueMetaInterface own = constant.getValueMeta();
    if (own.getType() != stored.getType()) {
      return Optional.empty();
    }
    ValueMetaInterface masked = own.clone();
    masked.setConversionMask(stored.getStorageMetadata().getConversionMask());
    for (ValueMetaInterface printer : Arrays.asList(masked, own)) {
      try {
        Object printed = printer.convertToBinaryStringStorageType(constant.getValueData());
        if (stored.compare(printed, own, constant.getValueData()) == 0) {
          return Optional.ofNullable(read(printed));
        }
      } catch (KettleValueException | RuntimeException e) {
        // If neither will do, each row is left to Kettle, and fails where it would.
      }
    }
    return Optional.empty();
  }
}
