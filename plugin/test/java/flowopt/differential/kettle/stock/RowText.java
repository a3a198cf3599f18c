package flowopt.differential.kettle.stock;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.function.Function;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.StepMetaInterface;
import org.pentaho.di.trans.steps.textfileoutput.TextFileField;
import org.pentaho.di.trans.steps.textfileoutput.TextFileOutputMeta;

/**
 * The values and formats that a target takes from its rows. A file cannot tell null from empty
 * text, nor show a format that these values do not need.
 */
final class RowText {
  private final List<Function<Object[], String>> cells = new ArrayList<>();

  RowText(StepMetaInterface target, RowMetaInterface columns) {
    TextFileField[] listed =
        target instanceof TextFileOutputMeta file ? file.getOutputFields() : new TextFileField[0];
    for (int i = 0; listed.length == 0 && i < columns.size(); i++) {
      ValueMetaInterface column = columns.getValueMeta(i);
      add(i, format(column) + localFormat(column));
    }
    for (TextFileField field : listed) {
      int i = columns.indexOfValue(field.getName());
      if (i >= 0) {
        // The file's own settings for a listed field replace these.
        ValueMetaInterface column = columns.getValueMeta(i).clone();
        column.setLength(field.getLength(), field.getPrecision());
        column.setTrimType(field.getTrimType());
        column.setConversionMask(Const.NVL(field.getFormat(), column.getConversionMask()));
        add(i, format(column));
      }
    }
  }

  private void add(int position, String format) {
    cells.add(row -> format + value(position < row.length ? row[position] : null));
  }

  String of(Object[] row) {
    StringBuilder text = new StringBuilder();
    cells.forEach(cell -> text.append(cell.apply(row)).append("; "));
    return text.toString();
  }

  private static String format(ValueMetaInterface column) {
    return column.getName()
        + Arrays.asList(
            column.getTypeDesc(),
            column.getLength(),
            column.getPrecision(),
            column.getConversionMask(),
            column.getTrimType());
  }

  private static String localFormat(ValueMetaInterface column) {
    if (column.isNumeric()) {
      return Arrays.asList(column.getDecimalSymbol(), column.getGroupingSymbol()).toString();
    }
    return column.isDate() && column.getDateFormatTimeZone() != null
        ? "[" + column.getDateFormatTimeZone().getID() + "]"
        : "";
  }

  private static String value(Object value) {
    if (value instanceof byte[] bytes) {
      return "bytes " + new String(bytes, StandardCharsets.ISO_8859_1);
    } else if (value instanceof Date date) {
      return "date " + date.getTime();
    }
    return value == null ? "null" : "'" + value + "'";
  }
}
