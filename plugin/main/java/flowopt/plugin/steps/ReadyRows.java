package flowopt.plugin.steps;

import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.BlockingRowSet;
import org.pentaho.di.core.RowSet;

/**
 * Takes the rows that wait in a row set. Kettle offers only one at a time, and each takes the lock
 * that the writer needs too. The queue inside its usual row set can give them all under one.
 */
final class ReadyRows {
  private final RowSet rowSet;
  private final @Nullable BlockingQueue<Object[]> queue;

  ReadyRows(RowSet rowSet) {
    this.rowSet = rowSet;
    queue = rowSet.getClass() == BlockingRowSet.class ? queueOf(rowSet) : null;
  }

  @SuppressWarnings("unchecked") // A row set holds rows.
  private static @Nullable BlockingQueue<Object[]> queueOf(RowSet rowSet) {
    try {
      Field field = BlockingRowSet.class.getDeclaredField("queArray");
      field.setAccessible(true);
      return (BlockingQueue<Object[]>) field.get(rowSet);
    } catch (ReflectiveOperationException | RuntimeException e) {
      // A Kettle that keeps its rows otherwise is read row by row.
      return null;
    }
  }

  boolean takesAllAtOnce() {
    return queue != null;
  }

  /** Adds up to so many rows to the list, without waiting, and returns how many. */
  int moveTo(List<Object[]> rows, int most) {
    if (queue != null) {
      return queue.drainTo(rows, most);
    }
    for (int moved = 0; moved < most; moved++) {
      Object[] row = rowSet.getRowImmediate();
      if (row == null) {
        return moved;
      }
      rows.add(row);
    }
    return most;
  }
}
