package flowopt.plugin.engine.digest;

import flowopt.profile.run.Ties;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;

/** Compares the keys of neighbouring rows, by the flags that their sort left on the columns. */
public final class TieFinder {
  public final Ties ties;
  private @Nullable RowMetaInterface columns;
  private int[] keys = {};
  private Object[] previous = {};

  public TieFinder(Ties wanted) {
    ties = new Ties(wanted.from, wanted.to, wanted.keys);
  }

  public void add(RowMetaInterface layout, Object[] row) {
    if (columns == null) {
      // A copy, since a column's formats are not thread-safe.
      columns = layout.clone();
      keys = ties.keys.stream().mapToInt(layout::indexOfValue).toArray();
    } else {
      ties.tied.set(ties.rows, tie(columns, row));
    }
    // The reader may change the array.
    previous = Arrays.copyOf(row, columns.size());
    ties.rows++;
  }

  /** Keys that cannot be compared define no order. */
  private boolean tie(RowMetaInterface layout, Object[] row) {
    try {
      return layout.compare(previous, row, keys) == 0;
    } catch (KettleValueException | RuntimeException e) {
      return true;
    }
  }
}
