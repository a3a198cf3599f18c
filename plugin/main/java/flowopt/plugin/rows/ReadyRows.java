package flowopt.plugin.rows;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;

/**
 * Takes the rows that wait in a row set. Kettle offers only one at a time, and each takes the lock
 * that the writer needs too. The queue inside its usual row set can give them all under one.
 */
public final class ReadyRows {
  private final RowSet rowSet;
  private final @Nullable BlockingQueue<Object[]> queue;

  /** Call once the steps run, since the accelerator changes the queue until then. */
  public ReadyRows(RowSet rowSet) {
    this.rowSet = rowSet;
    queue = InnerQueue.of(rowSet);
  }

  public boolean takesAllAtOnce() {
    return queue != null;
  }

  /** Adds up to so many rows to the list, without waiting, and returns how many. */
  public int moveTo(List<Object[]> rows, int most) {
    return queue == null ? move(rowSet::getRowImmediate, rows, most) : queue.drainTo(rows, most);
  }

  /** Row by row, until the source gives null. */
  static int move(
      Supplier<Object @Nullable []> source, Collection<? super Object[]> rows, int most) {
    for (int moved = 0; moved < most; moved++) {
      Object[] row = source.get();
      if (row == null) {
        return moved;
      }
      rows.add(row);
    }
    return most;
  }
}
