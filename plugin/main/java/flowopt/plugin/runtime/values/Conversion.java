package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** What one of Kettle's conversions makes of each value of a column. It throws what Kettle does. */
public final class Conversion {
  /** Kettle's own code for one value. */
  public interface Exact {
    @Nullable Object convert(@Nullable Object value) throws KettleValueException;
  }

  /** Gives null if the column is not of the form that it knows. */
  private interface Fast {
    @Nullable Column convert(Column column) throws KettleValueException;
  }

  private final Exact exact;
  private final @Nullable Fast fast;

  private Conversion(Exact exact, @Nullable Fast fast) {
    this.exact = exact;
    this.fast = fast;
  }

  /** From the field's storage to its normal one. */
  public static Conversion toNormal(ValueMetaInterface field) {
    if (field.isStorageNormal()) {
      return new Conversion(value -> value, column -> column);
    }
    Exact exact = field::convertToNormalStorageType;
    if (!field.isStorageBinaryString() || !Plain.storesAscii(field)) {
      return new Conversion(exact, null);
    }
    ValueMetaInterface stored = field.getStorageMetadata();
    Charset charset = Plain.charset(field.getStringEncoding());
    if (!Plain.isString(field)) {
      return parsing(stored, field, null, exact);
    }
    if (charset == null || !charset.equals(Plain.charset(stored.getStringEncoding()))) {
      return new Conversion(exact, null);
    }
    return new Conversion(
        exact,
        column -> {
          Text bytes = Text.of(column, null);
          return bytes == null
              ? null
              : Trimming.apply(
                  new Text(bytes.pages, bytes.cells, charset),
                  stored.getTrimType(),
                  exact.convert(new byte[0]) == null);
        });
  }

  /** As {@code to.convertData(from, value)}. */
  public static Conversion between(ValueMetaInterface from, ValueMetaInterface to)
      throws KettleValueException {
    Exact exact = value -> to.convertData(from, value);
    if (!from.isStorageNormal()) {
      return new Conversion(exact, null);
    }
    if (Plain.isString(from)) {
      return parsing(from, to, StandardCharsets.UTF_8, exact);
    }
    Fixed.Kind source = Plain.kindOf(from);
    Fixed.Kind target = Plain.kindOf(to);
    if (source != null && source == target) {
      return new Conversion(exact, column -> Fixed.of(column, source));
    }
    if (source == Fixed.Kind.INTEGER && target == Fixed.Kind.NUMBER) {
      return new Conversion(exact, Conversion::widen);
    }
    Printer printer = Plain.isString(to) && !Plain.pads(from) ? Printer.of(from) : null;
    return new Conversion(
        exact,
        printer == null ? null : column -> print(Fixed.toRead(column, source), printer, exact));
  }

  /** The charset is that into which Strings are put for reading; null is for byte arrays. */
  public static Conversion parsing(
      ValueMetaInterface text, ValueMetaInterface to, @Nullable Charset charset, Exact exact) {
    Fixed.Kind kind = Plain.kindOf(to);
    Parser parser = kind == null ? null : Parser.of(text, kind);
    if (kind == null || parser == null) {
      return new Conversion(exact, null);
    }
    int trimType = text.getTrimType();
    return new Conversion(
        exact,
        column -> {
          boolean fits =
              column instanceof Text && (((Text) column).charset == null) == (charset == null);
          Text bytes = fits ? (Text) column : Text.of(column, charset);
          return bytes == null ? null : parse(bytes, trimType, parser, kind, exact);
        });
  }

  public Column apply(Column column) throws KettleValueException {
    Column result = fast == null ? null : fast.convert(column);
    return result == null ? each(column, exact) : result;
  }

  public static Column each(Column column, Exact exact) throws KettleValueException {
    Object[] values = new Object[column.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = exact.convert(column.get(row));
    }
    return new Boxed(values);
  }

  private static @Nullable Column parse(
      Text text, int trimType, Parser parser, Fixed.Kind kind, Exact exact)
      throws KettleValueException {
    long[] cells = new long[text.size()];
    for (int row = 0; row < cells.length; row++) {
      long cell = text.cells[row];
      if (cell == Packed.NULL || Text.length(cell) == 0) {
        cells[row] = Packed.NULL;
        continue;
      }
      byte[] page = text.page(cell);
      cell = Trimming.ascii(page, cell, trimType);
      int start = Text.start(cell);
      int end = start + Text.length(cell);
      cells[row] = start == end ? Packed.NULL : parser.parse(page, start, end);
      if (cells[row] == Packed.NULL) {
        Object value = exact.convert(text.get(row));
        cells[row] = kind.cellOf(value);
        if (cells[row] == Packed.NULL && value != null) {
          return null;
        }
      }
    }
    return new Fixed(kind, cells);
  }

  private static @Nullable Column widen(Column column) {
    Fixed integers = Fixed.of(column, Fixed.Kind.INTEGER);
    if (integers == null) {
      return null;
    }
    long[] cells = integers.cells.clone();
    for (int row = 0; row < cells.length; row++) {
      if (cells[row] != Packed.NULL) {
        cells[row] = Double.doubleToRawLongBits((double) cells[row]);
      }
    }
    return new Fixed(Fixed.Kind.NUMBER, cells);
  }

  private static @Nullable Column print(@Nullable Fixed values, Printer printer, Exact exact)
      throws KettleValueException {
    if (values == null) {
      return null;
    }
    Bytes out = new Bytes();
    long[] cells = values.cells.clone();
    for (int row = 0; row < cells.length; row++) {
      if (cells[row] != Packed.NULL) {
        int start = out.size;
        if (!printer.print(cells[row], out)) {
          out.write(
              String.valueOf(exact.convert(values.get(row))).getBytes(StandardCharsets.UTF_8));
        }
        cells[row] = Text.cell(0, start, out.size - start);
      }
    }
    return out.size > Text.LONGEST
        ? null
        : new Text(new byte[][] {out.array}, cells, StandardCharsets.UTF_8);
  }
}
