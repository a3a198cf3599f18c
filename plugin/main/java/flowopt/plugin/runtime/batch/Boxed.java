package flowopt.plugin.runtime.batch;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column of Kettle's own objects. */
public final class Boxed extends Column {
  final Object[] values;

  public Boxed(Object[] values) {
    this.values = values;
  }

  public static Boxed repeat(@Nullable Object value, int count) {
    Object[] values = new Object[count];
    Arrays.fill(values, value);
    return new Boxed(values);
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public @Nullable Object get(int row) {
    return values[row];
  }

  @Override
  public boolean isNull(int row) {
    return values[row] == null;
  }

  @Override
  public Column take(int[] rows, int count) {
    Object[] taken = new Object[count];
    for (int i = 0; i < count; i++) {
      if (rows[i] >= 0) {
        taken[i] = values[rows[i]];
      }
    }
    return new Boxed(taken);
  }

  @Override
  public Column slice(int from, int to) {
    return new Boxed(Arrays.copyOfRange(values, from, to));
  }
}
