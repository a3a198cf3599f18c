package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Fixed;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaBase;

/** Tells which of Kettle's field descriptions the fast paths understand. */
public final class Plain {
  private static final Set<String> OWN_CLASSES =
      new HashSet<>(
          Arrays.asList(
              "org.pentaho.di.core.row.ValueMeta",
              "org.pentaho.di.core.row.value.ValueMetaBase",
              "org.pentaho.di.core.row.value.ValueMetaString",
              "org.pentaho.di.core.row.value.ValueMetaInteger",
              "org.pentaho.di.core.row.value.ValueMetaNumber",
              "org.pentaho.di.core.row.value.ValueMetaDate"));

  private Plain() {}

  private static boolean isOwn(ValueMetaInterface field) {
    return OWN_CLASSES.contains(field.getClass().getName())
        && !field.isStorageIndexed()
        && field.getConversionMetadata() == null;
  }

  public static boolean isString(ValueMetaInterface field) {
    return isOwn(field) && field.getType() == ValueMetaInterface.TYPE_STRING;
  }

  /** Null unless it is an Integer, a Number or a Date. */
  public static Fixed.@Nullable Kind kindOf(ValueMetaInterface field) {
    switch (isOwn(field) ? field.getType() : ValueMetaInterface.TYPE_NONE) {
      case ValueMetaInterface.TYPE_INTEGER:
        return Fixed.Kind.INTEGER;
      case ValueMetaInterface.TYPE_NUMBER:
        return Fixed.Kind.NUMBER;
      case ValueMetaInterface.TYPE_DATE:
        return Fixed.Kind.DATE;
      default:
        return null;
    }
  }

  public static boolean pads(ValueMetaInterface field) {
    return field.isOutputPaddingEnabled() && field.getLength() > 0;
  }

  public static boolean trims(ValueMetaInterface field) {
    return field.getTrimType() != ValueMetaInterface.TRIM_TYPE_NONE;
  }

  /** Whether its values compare as numbers do, or character by character. */
  public static boolean comparesSimply(ValueMetaInterface field) {
    return isOwn(field)
        && setting(field, "comparator") == null
        && (!field.isString()
            || (field.isCollatorDisabled()
                && !pads(field)
                && !Boolean.TRUE.equals(setting(field, "ignoreWhitespace"))));
  }

  /** These have no getter, and older versions lack them. */
  private static @Nullable Object setting(ValueMetaInterface field, String name) {
    for (Field known : ValueMetaBase.class.getDeclaredFields()) {
      if (known.getName().equals(name)) {
        try {
          known.setAccessible(true);
          return known.get(field);
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return null;
  }

  /** The charset that Kettle takes for this name, if each byte below 128 is ASCII in it. */
  public static @Nullable Charset charset(@Nullable String encoding) {
    Charset charset;
    try {
      charset =
          encoding == null || encoding.isEmpty()
              ? Charset.defaultCharset()
              : Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      return null;
    }
    String name = charset.name();
    return name.equals("UTF-8")
            || name.equals("US-ASCII")
            || name.startsWith("ISO-8859-")
            || name.startsWith("windows-125")
        ? charset
        : null;
  }

  /** Whether a lazily converted field's ASCII bytes stand for those characters, and no padding. */
  public static boolean storesAscii(ValueMetaInterface field) {
    ValueMetaInterface stored = field.getStorageMetadata();
    return stored != null
        && isString(stored)
        && stored.isStorageNormal()
        && !pads(stored)
        && charset(stored.getStringEncoding()) != null
        && charset(field.getStringEncoding()) != null;
  }

  /** Whether trimming leaves these bytes as they are, and they are some. */
  public static boolean hasFirmEnds(byte[] page, int start, int length) {
    return length > 0 && page[start] > ' ' && page[start + length - 1] > ' ';
  }
}
