package flowopt.plugin.runtime.batch;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column with one long for each row, which becomes an object only when something asks. */
public abstract class Packed extends Column {
  /** No double has these bits once its NaN is canonical. The one Long that has them stays boxed. */
  public static final long NULL = 0x7FF8_0000_DEAD_BEEFL;

  public final long[] cells;

  Packed(long[] cells) {
    this.cells = cells;
  }

  /** Other cells, with the same meaning. */
  public abstract Packed with(long[] other);

  /** All the parts in this form, or null if one has a value that does not fit. */
  abstract @Nullable Packed join(List<Column> parts, int size);

  @Override
  public final int size() {
    return cells.length;
  }

  @Override
  public final boolean isNull(int row) {
    return cells[row] == NULL;
  }

  @Override
  public final Column take(int[] rows, int count) {
    long[] taken = new long[count];
    for (int i = 0; i < count; i++) {
      taken[i] = rows[i] < 0 ? NULL : cells[rows[i]];
    }
    return with(taken);
  }

  @Override
  public final Column slice(int from, int to) {
    return with(Arrays.copyOfRange(cells, from, to));
  }
}
