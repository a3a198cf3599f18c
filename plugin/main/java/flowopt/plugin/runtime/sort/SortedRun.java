package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.values.Breaks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;

/** A run in memory. */
final class SortedRun implements Run {
  private final Batch rows;
  private final int[] order;
  private final @Nullable Breaks repeats;
  private final int batchRows;
  private int done;

  /** With breaks, rows whose keys repeat are left out. */
  SortedRun(Batch rows, int[] order, @Nullable Breaks repeats, int batchRows) {
    this.rows = rows;
    this.order = order;
    this.repeats = repeats;
    this.batchRows = batchRows;
  }

  @Override
  public @Nullable Batch next() throws KettleValueException {
    return next(batchRows);
  }

  @Nullable Batch next(int most) throws KettleValueException {
    while (done < order.length) {
      int count = Math.min(Math.min(most, batchRows), order.length - done);
      Batch some = rows.take(Arrays.copyOfRange(order, done, done + count), count);
      done += count;
      some = repeats == null ? some : repeats.firstRows(some);
      if (some.size() > 0) {
        return some;
      }
    }
    return null;
  }
}
