package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Batch;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;

/** Compares rows by some of their fields. */
public final class RowOrder {
  private final int[] leftKeys;
  private final int[] rightKeys;
  private final Comparer[] comparers;

  public RowOrder(RowMetaInterface layout, int[] keys) {
    this(layout, keys, null, keys);
  }

  /** The right layout is null if it is the left one. */
  public RowOrder(
      RowMetaInterface left, int[] leftKeys, @Nullable RowMetaInterface right, int[] rightKeys) {
    this.leftKeys = leftKeys;
    this.rightKeys = rightKeys;
    comparers = new Comparer[leftKeys.length];
    for (int i = 0; i < comparers.length; i++) {
      comparers[i] =
          new Comparer(
              left.getValueMeta(leftKeys[i]),
              right == null ? null : right.getValueMeta(rightKeys[i]));
    }
  }

  public int compare(Batch left, int leftRow, Batch right, int rightRow)
      throws KettleValueException {
    for (int i = 0; i < comparers.length; i++) {
      int order =
          comparers[i].compare(
              left.column(leftKeys[i]), leftRow, right.column(rightKeys[i]), rightRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
