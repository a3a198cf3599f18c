package flowopt.plugin.engine.digest;

import flowopt.profile.run.Capture;
import flowopt.profile.run.FieldFormat;
import flowopt.profile.run.RowDigest;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaBase;

/** Digests rows of one layout as a capture sees them. */
public final class Digester {
  private final RowDigest digest;
  private final int[] indexes;
  private final List<ToLongFunction<@Nullable Object>> hashes = new ArrayList<>();
  private final long[] values;

  public Digester(Capture capture, RowMetaInterface columns) {
    indexes =
        capture.fields == null
            ? IntStream.range(0, columns.size()).toArray()
            : capture.fields.stream().mapToInt(columns::indexOfValue).filter(i -> i >= 0).toArray();
    values = new long[indexes.length];
    List<String> names = new ArrayList<>();
    List<Map<String, String>> formats = new ArrayList<>();
    for (int i = 0; i < indexes.length; i++) {
      ValueMetaInterface column = columns.getValueMeta(indexes[i]);
      names.add(String.valueOf(column.getName()));
      FieldFormat own = capture.ownFormats.get(names.get(i));
      column = own == null ? column : formatted(column, own);
      boolean asText =
          own != null
              && own.likeText
              && (column.isInteger() || column.getType() == ValueMetaInterface.TYPE_DATE);
      formats.add(format(column, capture.sight));
      if (asText) {
        formats.get(i).put("type", "String");
      }
      ValueHash hash = new ValueHash(column, capture.sight);
      hashes.add(asText ? hash::ofText : hash::of);
    }
    digest = new RowDigest(capture.to, names, formats, capture.leftOut);
  }

  public void add(Object[] row) {
    for (int i = 0; i < indexes.length; i++) {
      Object value = indexes[i] < row.length ? row[indexes[i]] : null;
      values[i] = hashes.get(i).applyAsLong(value);
    }
    digest.add(values);
  }

  public RowDigest finish() {
    return digest.trimmed();
  }

  /** The column as a text file that lists it sets it up. */
  private static ValueMetaInterface formatted(ValueMetaInterface column, FieldFormat format) {
    ValueMetaInterface written = column.clone();
    written.setLength(format.length, format.precision);
    written.setConversionMask(format.mask.isEmpty() ? column.getConversionMask() : format.mask);
    written.setDecimalSymbol(orNull(format.decimal));
    written.setGroupingSymbol(orNull(format.grouping));
    written.setCurrencySymbol(orNull(format.currency));
    written.setTrimType(ValueMetaBase.getTrimTypeByCode(format.trimType));
    // Last, as in Kettle: this decides afresh whether a lazy value's bytes are copied.
    written.setStringEncoding(
        format.encoding.isEmpty() ? Charset.defaultCharset().name() : format.encoding);
    return written;
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }

  /** What decides how a value is written or converted. Its origin and sort flags do not. */
  private static Map<String, String> format(ValueMetaInterface column, Capture.Sight sight) {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("type", column.getTypeDesc());
    settings.put("length", column.getLength());
    settings.put("precision", column.getPrecision());
    settings.put("format mask", column.getConversionMask());
    settings.put("decimal symbol", column.getDecimalSymbol());
    settings.put("grouping symbol", column.getGroupingSymbol());
    settings.put("currency symbol", column.getCurrencySymbol());
    settings.put("trim type", column.getTrimType());
    settings.put("encoding", column.getStringEncoding());
    settings.put("padding", column.isOutputPaddingEnabled());
    settings.put("date leniency", column.isDateFormatLenient());
    settings.put("date locale", column.getDateFormatLocale());
    settings.put(
        "time zone",
        column.getDateFormatTimeZone() == null ? null : column.getDateFormatTimeZone().getID());
    if (sight == Capture.Sight.STORAGE) {
      settings.put("lazy conversion", column.isStorageBinaryString());
    }
    Map<String, String> format = new LinkedHashMap<>();
    settings.forEach((name, value) -> format.put(name, Objects.toString(value, "")));
    return format;
  }
}
