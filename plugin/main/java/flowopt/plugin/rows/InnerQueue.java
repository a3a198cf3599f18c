package flowopt.plugin.rows;

import java.lang.reflect.Field;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.BlockingRowSet;
import org.pentaho.di.core.RowSet;

/** The private queue of Kettle's usual row set. A Kettle that keeps its rows otherwise has none. */
public final class InnerQueue {
  private static final @Nullable Field FIELD = field();

  private InnerQueue() {}

  private static @Nullable Field field() {
    try {
      Field field = BlockingRowSet.class.getDeclaredField("queArray");
      field.setAccessible(true);
      return field.getType() == BlockingQueue.class ? field : null;
    } catch (NoSuchFieldException | SecurityException e) {
      return null;
    }
  }

  @SuppressWarnings("unchecked") // A row set holds rows.
  public static @Nullable BlockingQueue<Object[]> of(RowSet rowSet) {
    try {
      return FIELD == null || rowSet.getClass() != BlockingRowSet.class
          ? null
          : (BlockingQueue<Object[]>) FIELD.get(rowSet);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Only for a row set that has such a queue, and that no thread uses yet. */
  public static void replace(RowSet rowSet, BlockingQueue<Object[]> queue) {
    try {
      Objects.requireNonNull(FIELD).set(rowSet, queue);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
