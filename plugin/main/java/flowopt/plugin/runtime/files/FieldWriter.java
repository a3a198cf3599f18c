package flowopt.plugin.runtime.files;

import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.values.Bytes;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.Plain;
import flowopt.plugin.runtime.values.Printer;
import flowopt.plugin.runtime.values.Timestamps;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.steps.textfileoutput.TextFileOutputData;

/**
 * Writes the plain values of one field: ASCII, with nothing to trim, cut or escape. Whether they
 * are enclosed differs between versions and settings, so it is learnt from what Kettle writes.
 */
final class FieldWriter {
  /** The stock step's code, writing to the same bytes. */
  interface Exact {
    void write(@Nullable Object value) throws KettleException;
  }

  private enum Manner {
    BARE,
    ENCLOSED,
    OTHER
  }

  private static final int NO_BYTE = Integer.MAX_VALUE;

  private final Bytes out;
  private final Exact kettle;
  private final byte[] enclosure;
  private final int separatorStart;
  private final int enclosureStart;
  private final boolean separatorIsOneByte;
  private final Conversion toNormal;
  private final Fixed.@Nullable Kind kind;
  private final @Nullable Printer printer;
  private final boolean lazy;
  private final boolean stamps;
  private final boolean copies;
  private final boolean trims;
  private final int width;

  /** For values without the separator, and with it. */
  private final Manner[] manners = new Manner[2];

  private byte @Nullable [] ofNull;
  private Column values = new Boxed(new Object[0]);
  private @Nullable Fixed numbers;

  FieldWriter(
      ValueMetaInterface field, boolean dumps, TextFileOutputData data, Bytes out, Exact kettle)
      throws KettleException {
    this.out = out;
    this.kettle = kettle;
    enclosure = data.binaryEnclosure;
    separatorStart = data.binarySeparator.length == 0 ? NO_BYTE : data.binarySeparator[0];
    enclosureStart = enclosure.length == 0 ? NO_BYTE : enclosure[0];
    separatorIsOneByte = data.binarySeparator.length == 1;
    lazy = field.isStorageBinaryString();
    boolean ascii =
        lazy ? Plain.storesAscii(field) : Plain.charset(field.getStringEncoding()) != null;
    boolean string = ascii && Plain.isString(field);
    kind = ascii && !dumps ? Plain.kindOf(field) : null;
    boolean unchanged = kind != null && lazy && passesBytesOn(field);
    stamps = ascii && !dumps && Timestamps.isPlain(field);
    if (stamps) {
      printer = Timestamps.printer(field);
    } else {
      printer = kind == null || unchanged ? null : Printer.of(field);
    }
    toNormal = Conversion.toNormal(field);
    copies = string || unchanged;
    trims = lazy || Plain.trims(field);
    width = string && !dumps ? field.getLength() : -1;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean passesBytesOn(ValueMetaInterface field) throws KettleException {
    byte[] none = new byte[0];
    return field.getBinaryString(none) == none;
  }

  void load(Column column) throws KettleException {
    values = column;
    if (printer != null) {
      numbers = stamps ? Timestamps.nanosOf(column) : Fixed.toRead(toNormal.apply(column), kind);
    }
  }

  void write(int row) throws KettleException {
    int start = out.size;
    if (values.isNull(row)) {
      if (ofNull == null) {
        kettle.write(null);
        ofNull = out.copyFrom(start);
      } else {
        out.write(ofNull);
      }
    } else if (!(render(row) && enclose(start, row))) {
      out.size = start;
      kettle.write(values.get(row));
    }
  }

  private boolean render(int row) {
    if (numbers != null && printer != null) {
      return !numbers.isNull(row) && printer.print(numbers.cells[row], out);
    }
    int start = out.size;
    if (!copies || !copy(row)) {
      return false;
    }
    int length = out.size - start;
    if (length == 0
        || (width >= 0 && length > width)
        || (trims && !Plain.hasFirmEnds(out.array, start, length))) {
      return false;
    }
    if (width > length) {
      Arrays.fill(out.reserve(width - length), out.size, start + width, (byte) ' ');
      out.size = start + width;
    }
    return true;
  }

  private boolean copy(int row) {
    if (values instanceof Text) {
      Text text = (Text) values;
      long cell = text.cells[row];
      out.write(text.page(cell), Text.start(cell), Text.length(cell));
      return lazy == (text.charset == null);
    }
    Object value = values.get(row);
    if (lazy && value instanceof byte[]) {
      out.write((byte[]) value);
      return true;
    }
    return !lazy && value instanceof String && copyAscii((String) value);
  }

  private boolean copyAscii(String text) {
    byte[] target = out.reserve(text.length());
    int all = 0;
    for (int i = 0; i < text.length(); i++) {
      all |= text.charAt(i);
      target[out.size + i] = (byte) text.charAt(i);
    }
    out.size += text.length();
    return all < 128;
  }

  /** Finishes what was rendered from this start. False if it is not plain. */
  private boolean enclose(int start, int row) throws KettleException {
    byte[] bytes = out.array;
    boolean separated = false;
    for (int at = start, end = out.size; at < end; at++) {
      byte next = bytes[at];
      if (next < 0 || next == enclosureStart) {
        return false;
      }
      separated |= next == separatorStart;
    }
    if (separated && !separatorIsOneByte) {
      return false;
    }
    int which = separated ? 1 : 0;
    if (manners[which] == null) {
      manners[which] = learn(start, row);
    } else if (manners[which] == Manner.ENCLOSED) {
      wrap(start);
    }
    return manners[which] != Manner.OTHER;
  }

  private void wrap(int start) {
    int length = out.size - start;
    out.write(enclosure);
    System.arraycopy(out.array, start, out.array, start + enclosure.length, length);
    System.arraycopy(enclosure, 0, out.array, start, enclosure.length);
    out.write(enclosure);
  }

  /** Leaves what Kettle writes. */
  private Manner learn(int start, int row) throws KettleException {
    byte[] bare = out.copyFrom(start);
    wrap(start);
    byte[] enclosed = out.copyFrom(start);
    out.size = start;
    kettle.write(values.get(row));
    byte[] real = out.copyFrom(start);
    if (Arrays.equals(real, bare)) {
      return Manner.BARE;
    }
    return Arrays.equals(real, enclosed) ? Manner.ENCLOSED : Manner.OTHER;
  }
}
