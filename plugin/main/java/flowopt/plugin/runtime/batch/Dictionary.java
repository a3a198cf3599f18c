package flowopt.plugin.runtime.batch;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the values of one field from 1, in the order in which they first come; null is 0. Values
 * with the same number are alike in every way. Alike values that come in different forms may get
 * different numbers.
 */
public final class Dictionary {
  private final Map<Object, Integer> objects = new HashMap<>();
  private @Nullable Packed form;
  private int size = 1;
  private long objectBytes;

  /** Open addressing. A slot holds a number, or 0. */
  private int[] slots = new int[64];

  /** By slot: the cell of a Fixed, or the hash of a Text and where its bytes start. */
  private long[] keys = new long[64];

  private int[] lengths = new int[64];
  private int slotsInUse;
  private byte[] bytes = new byte[256];
  private int bytesInUse;

  /** One more than the highest number. */
  public int size() {
    return size;
  }

  /** What its texts take. */
  public long bytes() {
    return bytesInUse + objectBytes;
  }

  public int[] codes(Column column) {
    int[] codes = new int[column.size()];
    if (!hasFormOf(column)) {
      for (int row = 0; row < codes.length; row++) {
        codes[row] = codeOf(column.get(row));
      }
    } else if (column instanceof Text) {
      Text text = (Text) column;
      for (int row = 0; row < codes.length; row++) {
        long cell = text.cells[row];
        codes[row] =
            cell == Packed.NULL ? 0 : codeOf(text.page(cell), Text.start(cell), Text.length(cell));
      }
    } else {
      long[] cells = ((Fixed) column).cells;
      for (int row = 0; row < codes.length; row++) {
        codes[row] = cells[row] == Packed.NULL ? 0 : codeOfCell(cells[row]);
      }
    }
    return codes;
  }

  /** The table serves the first packed form that comes. */
  private boolean hasFormOf(Column column) {
    if (form == null && column instanceof Packed) {
      form =
          column instanceof Text
              ? new Text(new byte[0][], new long[0], ((Text) column).charset)
              : ((Fixed) column).with(new long[0]);
    }
    if (form instanceof Text && column instanceof Text) {
      return Objects.equals(((Text) form).charset, ((Text) column).charset);
    }
    return form instanceof Fixed
        && column instanceof Fixed
        && ((Fixed) form).kind == ((Fixed) column).kind;
  }

  @SuppressWarnings("JavaUtilDate")
  private int codeOf(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    Object key = value;
    int length = 0;
    if (value instanceof String) {
      length = 2 * ((String) value).length();
    } else if (value instanceof byte[]) {
      key = ByteBuffer.wrap((byte[]) value);
      length = ((byte[]) value).length;
    } else if (value instanceof Date) {
      int nanos = value instanceof Timestamp ? ((Timestamp) value).getNanos() : 0;
      key = Arrays.<Object>asList(value.getClass(), ((Date) value).getTime(), nanos);
    } else if (!(value instanceof Long
        || value instanceof Double
        || value instanceof Boolean
        || value instanceof BigDecimal)) {
      return size++;
    }
    Integer known = objects.get(key);
    if (known != null) {
      return known;
    }
    objects.put(key, size);
    objectBytes += length;
    return size++;
  }

  private int codeOfCell(long cell) {
    int slot = firstSlot(cell);
    while (slots[slot] != 0) {
      if (keys[slot] == cell) {
        return slots[slot];
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    return add(slot, cell, 0);
  }

  private int codeOf(byte[] page, int start, int length) {
    int hash = 0;
    for (int i = start; i < start + length; i++) {
      hash = 257 * hash + page[i];
    }
    int slot = firstSlot(hash);
    while (slots[slot] != 0) {
      if ((int) (keys[slot] >> 32) == hash
          && lengths[slot] == length
          && holds((int) keys[slot], page, start, length)) {
        return slots[slot];
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    if (length > bytes.length - bytesInUse) {
      bytes = Arrays.copyOf(bytes, Math.addExact(bytesInUse + length, bytesInUse / 2));
    }
    System.arraycopy(page, start, bytes, bytesInUse, length);
    bytesInUse += length;
    return add(slot, (long) hash << 32 | (bytesInUse - length), length);
  }

  private boolean holds(int at, byte[] page, int start, int length) {
    byte[] own = bytes;
    for (int i = 0; i < length; i++) {
      if (own[at + i] != page[start + i]) {
        return false;
      }
    }
    return true;
  }

  private int firstSlot(long key) {
    return (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> Long.numberOfLeadingZeros(slots.length - 1L));
  }

  private int add(int slot, long key, int length) {
    slots[slot] = size;
    keys[slot] = key;
    lengths[slot] = length;
    if (++slotsInUse > slots.length / 2) {
      grow();
    }
    return size++;
  }

  private void grow() {
    int[] oldSlots = slots;
    long[] oldKeys = keys;
    int[] oldLengths = lengths;
    slots = new int[2 * oldSlots.length];
    keys = new long[slots.length];
    lengths = new int[slots.length];
    for (int old = 0; old < oldSlots.length; old++) {
      if (oldSlots[old] != 0) {
        int slot = firstSlot(form instanceof Text ? oldKeys[old] >> 32 : oldKeys[old]);
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = oldSlots[old];
        keys[slot] = oldKeys[old];
        lengths[slot] = oldLengths[old];
      }
    }
  }
}
