package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Fixed;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Reads the plain spellings of a value. */
public interface Parser {
  /** The cell, or {@link Packed#NULL} if Kettle must read these bytes. There is at least one. */
  long parse(byte[] bytes, int start, int end);

  /** For the text that this String field converts. Null if its format has no plain spelling. */
  static @Nullable Parser of(ValueMetaInterface text, Fixed.Kind kind) {
    if (!Plain.isString(text)) {
      return null;
    }
    if (kind != Fixed.Kind.DATE) {
      return NumberParser.of(text.getDecimalFormat(false), kind);
    }
    // Without a mask, the format depends on what the field is first asked for.
    ValueMetaInterface asked = text.clone();
    try {
      asked.getDate("0");
    } catch (KettleValueException e) {
      return DateMask.of(asked.getDateFormat());
    }
    return null;
  }
}
