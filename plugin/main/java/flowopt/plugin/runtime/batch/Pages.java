package flowopt.plugin.runtime.batch;

import java.util.ArrayList;
import java.util.List;

/** Collects the bytes of a {@link Text}. */
public final class Pages {
  /** Larger arrays need whole regions of the heap. */
  private static final int USUAL_BYTES = 1 << 18;

  private final List<byte[]> pages = new ArrayList<>();
  private byte[] page;
  private int used;

  public Pages(long expectedBytes) {
    page = new byte[(int) Math.min(USUAL_BYTES, expectedBytes)];
    pages.add(page);
  }

  /** Returns the cell of the copy. */
  public long add(byte[] bytes, int start, int length) {
    if (length > page.length - used) {
      page = new byte[Math.max(length, Math.min(USUAL_BYTES, 2 * page.length))];
      pages.add(page);
      used = 0;
    }
    System.arraycopy(bytes, start, page, used, length);
    used += length;
    return Text.cell(pages.size() - 1, used - length, length);
  }

  public byte[][] toArray() {
    return pages.toArray(new byte[0][]);
  }
}
