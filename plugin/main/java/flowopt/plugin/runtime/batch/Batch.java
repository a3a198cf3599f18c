package flowopt.plugin.runtime.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.RowDataUtil;

/**
 * Some rows of one layout. Those that came from a stock step stay in its arrays, and a column is
 * made of them when first used; such a batch belongs to one thread at a time.
 */
public final class Batch {
  /** Enough to make the cost of a hand-over vanish, and few enough to stay in the cache. */
  public static final int MOST_ROWS = 2048;

  /** What stock Kettle spends on each text beside its characters, at least. */
  private static final int BYTES_PER_OBJECT = 20;

  private final Column[] columns;
  private final int size;
  private final Object @Nullable [][] rows;

  public Batch(Column[] columns, int size) {
    this.columns = columns;
    this.size = size;
    this.rows = null;
  }

  public Batch(Object[][] rows, int width) {
    this.columns = new Column[width];
    this.size = rows.length;
    this.rows = rows;
  }

  public static Batch of(Object[] row, int width) {
    return new Batch(new Object[][] {row}, width);
  }

  public int size() {
    return size;
  }

  public int width() {
    return columns.length;
  }

  public Column column(int index) {
    if (rows != null && columns[index] == null) {
      Object[] values = new Object[size];
      for (int row = 0; row < size; row++) {
        values[row] = rows[row][index];
      }
      columns[index] = new Boxed(values);
    }
    return columns[index];
  }

  /** Its columns, in a new array of this length. */
  public Column[] columns(int length) {
    Column[] all = new Column[length];
    for (int i = 0; i < Math.min(length, columns.length); i++) {
      all[i] = column(i);
    }
    return all;
  }

  public Batch select(int[] indexes) {
    Column[] chosen = new Column[indexes.length];
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] = column(indexes[i]);
    }
    return new Batch(chosen, size);
  }

  /** The same values, tied to no array that a stock step may write to. */
  public Batch byColumn() {
    return rows == null ? this : new Batch(columns(width()), size);
  }

  /** As a stock step needs it. */
  public Object[] row(int index) {
    if (rows != null) {
      return rows[index];
    }
    Object[] row = RowDataUtil.allocateRowData(columns.length);
    for (int i = 0; i < columns.length; i++) {
      row[i] = columns[i].get(index);
    }
    return row;
  }

  /** The first so many of the listed rows. Only a batch {@link #byColumn} may repeat one. */
  public Batch take(int[] indexes, int count) {
    if (rows != null) {
      Object[][] taken = new Object[count][];
      for (int i = 0; i < count; i++) {
        taken[i] = rows[indexes[i]];
      }
      return new Batch(taken, width());
    }
    Column[] taken = new Column[columns.length];
    for (int i = 0; i < taken.length; i++) {
      taken[i] = columns[i].take(indexes, count);
    }
    return new Batch(taken, count);
  }

  public Batch slice(int from, int to) {
    if (to - from == size) {
      return this;
    }
    if (rows != null) {
      return new Batch(Arrays.copyOfRange(rows, from, to), width());
    }
    Column[] sliced = new Column[columns.length];
    for (int i = 0; i < sliced.length; i++) {
      sliced[i] = columns[i].slice(from, to);
    }
    return new Batch(sliced, to - from);
  }

  /** The other's columns after its own. */
  public Batch beside(Batch other) {
    Column[] both = columns(width() + other.width());
    for (int i = 0; i < other.width(); i++) {
      both[width() + i] = other.column(i);
    }
    return new Batch(both, size);
  }

  public static Batch concat(List<Batch> parts) {
    Column[] whole = new Column[parts.get(0).width()];
    for (int i = 0; i < whole.length; i++) {
      List<Column> ofParts = new ArrayList<>(parts.size());
      for (Batch part : parts) {
        ofParts.add(part.column(i));
      }
      whole[i] = Column.concat(ofParts);
    }
    int size = 0;
    for (Batch part : parts) {
      size += part.size;
    }
    return new Batch(whole, size);
  }

  /**
   * For keeping: a form that needs no more memory than stock Kettle's rows. A few values can hold
   * on to a large part of a file.
   */
  public Batch compact() {
    if (rows != null || !holdsSpareBytes()) {
      return this;
    }
    Column[] own = columns.clone();
    for (int i = 0; i < own.length; i++) {
      own[i] = own[i] instanceof Text ? ((Text) own[i]).compact() : own[i];
    }
    return new Batch(own, size);
  }

  private boolean holdsSpareBytes() {
    long allowed = 0;
    for (Column column : columns) {
      if (column instanceof Text) {
        allowed += ((Text) column).bytesInUse() + (long) BYTES_PER_OBJECT * size;
      }
    }
    Set<byte[]> held = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Column column : columns) {
      if (column instanceof Text) {
        for (byte[] page : ((Text) column).pages) {
          allowed -= held.add(page) ? page.length : 0;
          if (allowed < 0) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
