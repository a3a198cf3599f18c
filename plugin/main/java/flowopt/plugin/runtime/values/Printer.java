package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Fixed;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Writes plain values as ASCII. */
public interface Printer {
  /** False, with nothing written, if Kettle must format this value. */
  boolean print(long cell, Bytes out);

  /** Null if the field's format is not plain. */
  static @Nullable Printer of(ValueMetaInterface field) throws KettleValueException {
    Fixed.Kind kind = Plain.kindOf(field);
    if (kind == null) {
      return null;
    }
    if (kind == Fixed.Kind.DATE) {
      return DateMask.of(field.getDateFormat());
    }
    // Kettle adjusts the format when it writes a value.
    field.getString(field.isStorageNormal() ? kind.valueOf(0) : new byte[] {'0'});
    return NumberPrinter.of(field.getDecimalFormat(false), kind);
  }
}
