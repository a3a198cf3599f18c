package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;

/** Finds the rows of a stream whose keys differ from those of the row before. */
public final class Breaks {
  private final RowOrder order;
  private @Nullable Batch last;

  public Breaks(RowOrder order) {
    this.order = order;
  }

  /** The stream's first row is one of them. The batch is not empty. */
  public int[] in(Batch batch) throws KettleValueException {
    int[] rows = new int[batch.size()];
    int count = last == null || order.compare(last, 0, batch, 0) != 0 ? 1 : 0;
    for (int row = 1; row < rows.length; row++) {
      if (order.compare(batch, row - 1, batch, row) != 0) {
        rows[count++] = row;
      }
    }
    last = batch.slice(rows.length - 1, rows.length).byColumn();
    return Arrays.copyOf(rows, count);
  }

  /** Drops each row whose keys repeat. */
  public Batch firstRows(Batch batch) throws KettleValueException {
    int[] rows = in(batch);
    return rows.length == batch.size() ? batch : batch.take(rows, rows.length);
  }
}
