package flowopt.plugin.runtime.batch;

import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Integers, Numbers as their bits, or Dates as their milliseconds. */
@SuppressWarnings("JavaUtilDate") // Kettle's rows hold them.
public final class Fixed extends Packed {
  /** What the cells stand for. */
  public enum Kind {
    INTEGER,
    NUMBER,
    DATE;

    /** {@link Packed#NULL} for null, and for any value that would not come back as it was. */
    public long cellOf(@Nullable Object value) {
      if (this == INTEGER) {
        return value instanceof Long ? (Long) value : NULL;
      }
      if (this == NUMBER) {
        return value instanceof Double ? Double.doubleToLongBits((Double) value) : NULL;
      }
      return value != null && value.getClass() == Date.class ? ((Date) value).getTime() : NULL;
    }

    public Object valueOf(long cell) {
      if (this == INTEGER) {
        return cell;
      }
      return this == NUMBER ? (Object) Double.longBitsToDouble(cell) : new Date(cell);
    }

    /** As Kettle compares two values that are not null. */
    public int compare(long one, long other) {
      return this == NUMBER
          ? Double.compare(Double.longBitsToDouble(one), Double.longBitsToDouble(other))
          : Long.compare(one, other);
    }
  }

  public final Kind kind;

  public Fixed(Kind kind, long[] cells) {
    super(cells);
    this.kind = kind;
  }

  public static Fixed counting(long first, int count) {
    long[] cells = new long[count];
    for (int row = 0; row < count; row++) {
      cells[row] = first + row;
    }
    return new Fixed(Kind.INTEGER, cells);
  }

  /** The same values, or null if one is not of this kind. */
  public static @Nullable Fixed of(Column column, @Nullable Kind kind) {
    return of(column, kind, false);
  }

  /**
   * For comparing and printing, but not for passing on: a database's date, which is of a class of
   * java.sql, counts as its milliseconds.
   */
  public static @Nullable Fixed toRead(Column column, @Nullable Kind kind) {
    return of(column, kind, kind == Kind.DATE);
  }

  private static @Nullable Fixed of(Column column, @Nullable Kind kind, boolean anyDate) {
    if (kind == null) {
      return null;
    }
    if (column instanceof Fixed && ((Fixed) column).kind == kind) {
      return (Fixed) column;
    }
    long[] cells = new long[column.size()];
    for (int row = 0; row < cells.length; row++) {
      Object value = column.get(row);
      cells[row] = anyDate && value instanceof Date ? ((Date) value).getTime() : kind.cellOf(value);
      if (cells[row] == NULL && value != null) {
        return null;
      }
    }
    return new Fixed(kind, cells);
  }

  @Override
  public @Nullable Object get(int row) {
    return cells[row] == NULL ? null : kind.valueOf(cells[row]);
  }

  @Override
  public Fixed with(long[] other) {
    return new Fixed(kind, other);
  }

  @Override
  @Nullable Packed join(List<Column> parts, int size) {
    long[] all = new long[size];
    int at = 0;
    for (Column part : parts) {
      Fixed fixed = of(part, kind);
      if (fixed == null) {
        return null;
      }
      System.arraycopy(fixed.cells, 0, all, at, fixed.size());
      at += fixed.size();
    }
    return with(all);
  }
}
