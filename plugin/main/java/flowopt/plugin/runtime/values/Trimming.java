package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Trims texts without decoding them. */
public final class Trimming {
  private Trimming() {}

  /** Null if a text ends in a space that is not ASCII. */
  static @Nullable Text apply(Text text, int trimType, boolean emptyIsNull) {
    long[] cells = text.cells.clone();
    for (int row = 0; row < cells.length; row++) {
      long cell = cells[row];
      if (cell == Packed.NULL || Text.length(cell) == 0) {
        cells[row] = emptyIsNull ? Packed.NULL : cell;
      } else if (trimType != ValueMetaInterface.TRIM_TYPE_NONE) {
        byte[] page = text.page(cell);
        cells[row] = ascii(page, cell, trimType);
        int start = Text.start(cells[row]);
        int length = Text.length(cells[row]);
        if (length > 0 && (page[start] < 0 || page[start + length - 1] < 0)) {
          String rest = new String(page, start, length, text.charset);
          if (!Const.trimToType(rest, trimType).equals(rest)) {
            return null;
          }
        }
      }
    }
    return text.with(cells);
  }

  /** The cell without the ASCII characters that Kettle trims. */
  public static long ascii(byte[] page, long cell, int trimType) {
    if (trimType == ValueMetaInterface.TRIM_TYPE_NONE) {
      return cell;
    }
    int start = Text.start(cell);
    int end = start + Text.length(cell);
    while (trimType != ValueMetaInterface.TRIM_TYPE_RIGHT && start < end && isSpace(page[start])) {
      start++;
    }
    while (trimType != ValueMetaInterface.TRIM_TYPE_LEFT && start < end && isSpace(page[end - 1])) {
      end--;
    }
    return cell
        - Text.cell(0, Text.start(cell), Text.length(cell))
        + Text.cell(0, start, end - start);
  }

  private static boolean isSpace(byte character) {
    return character >= 0 && character <= ' ' && Const.isSpace((char) character);
  }
}
