package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.values.Bytes;
import flowopt.plugin.runtime.values.Plain;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** A column in a temporary file. Values that might not come back alike go through Kettle's code. */
final class Stored {
  private static final int BY_KETTLE = 0;
  private static final int CELLS = 1;
  private static final int BYTES = 2;

  private Stored() {}

  private static @Nullable Packed packed(Column column, ValueMetaInterface field) {
    if (field.isStorageBinaryString()) {
      return Text.of(column, null);
    }
    if (!Plain.isString(field)) {
      return Fixed.of(column, Plain.kindOf(field));
    }
    boolean decodes = column instanceof Text && ((Text) column).charset != null;
    return decodes ? (Text) column : Text.of(column, StandardCharsets.UTF_8);
  }

  static Column writtenAndRead(Column column, ValueMetaInterface field)
      throws KettleException, IOException {
    if (Plain.isString(field) && field.isStorageNormal() && hasWholeCharacters(column)) {
      return column;
    }
    Packed packed = packed(column, field);
    if (packed != null) {
      return packed;
    }
    Bytes bytes = new Bytes();
    write(column, field, new DataOutputStream(bytes));
    return read(column.size(), field, new DataInputStream(new ByteArrayInputStream(bytes.array)));
  }

  /** Spares encoding Strings only to find that they come back. */
  private static boolean hasWholeCharacters(Column column) {
    Object last = null;
    for (int row = 0; column instanceof Boxed && row < column.size(); row++) {
      Object value = column.get(row);
      if (value != null && !value.equals(last) && !isWhole(value)) {
        return false;
      }
      last = value;
    }
    return column instanceof Boxed;
  }

  private static boolean isWhole(Object value) {
    if (!(value instanceof String)) {
      return false;
    }
    String text = (String) value;
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  static void write(Column column, ValueMetaInterface field, DataOutputStream out)
      throws KettleException, IOException {
    Packed packed = packed(column, field);
    out.write(packed == null ? BY_KETTLE : packed instanceof Text ? BYTES : CELLS);
    if (packed == null) {
      for (int row = 0; row < column.size(); row++) {
        field.writeData(out, column.get(row));
      }
      return;
    }
    if (packed instanceof Text) {
      Text text = ((Text) packed).compact();
      out.writeUTF(text.charset == null ? "" : text.charset.name());
      out.writeInt(text.pages.length);
      for (byte[] page : text.pages) {
        out.writeInt(page.length);
        out.write(page);
      }
      packed = text;
    }
    ByteBuffer cells = ByteBuffer.allocate(Long.BYTES * packed.size());
    cells.order(ByteOrder.nativeOrder()).asLongBuffer().put(packed.cells);
    out.write(cells.array());
  }

  static Column read(int rows, ValueMetaInterface field, DataInputStream in)
      throws KettleException, IOException {
    int form = in.readByte();
    if (form == CELLS) {
      return new Fixed(Objects.requireNonNull(Plain.kindOf(field)), readCells(rows, in));
    }
    if (form == BYTES) {
      String charset = in.readUTF();
      byte[][] pages = new byte[in.readInt()][];
      for (int i = 0; i < pages.length; i++) {
        pages[i] = new byte[in.readInt()];
        in.readFully(pages[i]);
      }
      return new Text(
          pages, readCells(rows, in), charset.isEmpty() ? null : Charset.forName(charset));
    }
    Object[] values = new Object[rows];
    for (int row = 0; row < rows; row++) {
      values[row] = field.readData(in);
    }
    return new Boxed(values);
  }

  private static long[] readCells(int rows, DataInputStream in) throws IOException {
    byte[] bytes = new byte[Long.BYTES * rows];
    in.readFully(bytes);
    long[] cells = new long[rows];
    ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer().get(cells);
    return cells;
  }
}
