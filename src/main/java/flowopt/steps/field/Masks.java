package flowopt.steps.field;

import java.text.DecimalFormat;
import java.text.SimpleDateFormat;
import java.util.Locale;

/** Kettle's conversion masks, which are Java's number and date patterns. */
public final class Masks {
  private Masks() {}

  /** Whether this is a date mask with a letter that reads the name of a time zone. */
  public static boolean readsZone(String mask) {
    return (mask.contains("z") || mask.contains("Z"))
        && mask.replaceAll("'[^']*'", "").matches("(?is).*z.*")
        && canFormat(FieldType.DATE, mask);
  }

  /** Whether values of the type can be written as text with this mask. */
  public static boolean canFormat(FieldType type, String mask) {
    try {
      if (type.isNumeric()) {
        new DecimalFormat().applyPattern(mask);
      } else if (type == FieldType.DATE || type == FieldType.TIMESTAMP) {
        new SimpleDateFormat("", Locale.ROOT).applyPattern(mask);
      }
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
