package flowopt.plugin.runtime.batch;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stretches of bytes, mostly still where they were read from a file. With a charset they stand for
 * Strings, and without one for the byte arrays of lazy conversion.
 */
public final class Text extends Packed {
  private static final int BITS = 22;

  /** The most bytes in a page, and so in a value. */
  public static final int LONGEST = (1 << BITS) - 1;

  private static final int MOST_PAGES = 1 << 18;

  public final byte[][] pages;

  /** One in which each byte below 128 is that ASCII character. */
  public final @Nullable Charset charset;

  public Text(byte[][] pages, long[] cells, @Nullable Charset charset) {
    super(cells);
    this.pages = pages;
    this.charset = charset;
  }

  public static long cell(int page, int start, int length) {
    return (long) page << (2 * BITS) | (long) start << BITS | length;
  }

  public static int start(long cell) {
    return (int) (cell >>> BITS) & LONGEST;
  }

  public static int length(long cell) {
    return (int) cell & LONGEST;
  }

  public byte[] page(long cell) {
    return pages[(int) (cell >>> (2 * BITS))];
  }

  /** The same values, or null if one would not come back as it was. */
  public static @Nullable Text of(Column column, @Nullable Charset charset) {
    if (column instanceof Text && Objects.equals(((Text) column).charset, charset)) {
      return (Text) column;
    }
    Pages pages = new Pages(16L * column.size());
    long[] cells = new long[column.size()];
    for (int row = 0; row < cells.length; row++) {
      Object value = column.get(row);
      byte[] bytes = value == null ? null : bytesOf(value, charset);
      if (value != null && (bytes == null || bytes.length > LONGEST)) {
        return null;
      }
      cells[row] = bytes == null ? NULL : pages.add(bytes, 0, bytes.length);
    }
    return new Text(pages.toArray(), cells, charset);
  }

  private static byte @Nullable [] bytesOf(Object value, @Nullable Charset charset) {
    if (charset == null || !(value instanceof String)) {
      return charset == null && value instanceof byte[] ? (byte[]) value : null;
    }
    String text = (String) value;
    byte[] bytes = text.getBytes(charset);
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 128) {
        return new String(bytes, charset).equals(text) ? bytes : null;
      }
    }
    return bytes;
  }

  @Override
  public @Nullable Object get(int row) {
    long cell = cells[row];
    if (cell == NULL) {
      return null;
    }
    int start = start(cell);
    return charset == null
        ? Arrays.copyOfRange(page(cell), start, start + length(cell))
        : new String(page(cell), start, length(cell), charset);
  }

  @Override
  public Text with(long[] other) {
    return new Text(pages, other, charset);
  }

  public long bytesInUse() {
    long bytes = 0;
    for (long cell : cells) {
      bytes += cell == NULL ? 0 : length(cell);
    }
    return bytes;
  }

  /** A copy that keeps no bytes but its own from being collected. */
  public Text compact() {
    Pages own = new Pages(bytesInUse());
    long[] moved = new long[cells.length];
    for (int row = 0; row < moved.length; row++) {
      long cell = cells[row];
      moved[row] = cell == NULL ? NULL : own.add(page(cell), start(cell), length(cell));
    }
    return new Text(own.toArray(), moved, charset);
  }

  @Override
  @Nullable Packed join(List<Column> parts, int size) {
    List<byte[]> allPages = new ArrayList<>();
    long[] all = new long[size];
    int at = 0;
    byte[][] last = null;
    long shift = 0;
    for (Column part : parts) {
      Text text = of(part, charset);
      if (text == null || allPages.size() + text.pages.length > MOST_PAGES) {
        return null;
      }
      if (text.pages != last) {
        last = text.pages;
        shift = cell(allPages.size(), 0, 0);
        Collections.addAll(allPages, last);
      }
      text.copyCells(all, at, shift);
      at += text.size();
    }
    return new Text(allPages.toArray(new byte[0][]), all, charset);
  }

  private void copyCells(long[] target, int at, long shift) {
    for (int row = 0; row < cells.length; row++) {
      target[at + row] = cells[row] == NULL ? NULL : cells[row] + shift;
    }
  }
}
