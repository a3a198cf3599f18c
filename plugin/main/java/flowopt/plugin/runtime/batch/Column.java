package flowopt.plugin.runtime.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one field in some rows. It never changes, so threads may share it. */
public abstract class Column {
  Column() {}

  public abstract int size();

  /** The object that stock Kettle has in this place of its row. */
  public abstract @Nullable Object get(int row);

  /** Whether {@link #get} gives null. Kettle counts some other values as null too. */
  public abstract boolean isNull(int row);

  /** The first so many of the listed rows. Row -1 gives a null. */
  public abstract Column take(int[] rows, int count);

  public abstract Column slice(int from, int to);

  public final Object[] toArray() {
    Object[] values = new Object[size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = get(row);
    }
    return values;
  }

  /** One after the other, in the form that most of the rows have if the others fit it. */
  public static Column concat(List<Column> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Packed form = null;
    int size = 0;
    int packed = 0;
    for (Column part : parts) {
      size += part.size();
      if (part instanceof Packed) {
        packed += part.size();
        form = form == null || part.size() > form.size() ? (Packed) part : form;
      }
    }
    Column whole = form == null || packed < size / 8 ? null : form.join(parts, size);
    if (whole != null) {
      return whole;
    }
    Object[] values = new Object[size];
    int at = 0;
    for (Column part : parts) {
      Object[] own = part instanceof Boxed ? ((Boxed) part).values : part.toArray();
      System.arraycopy(own, 0, values, at, own.length);
      at += own.length;
    }
    return new Boxed(values);
  }
}
