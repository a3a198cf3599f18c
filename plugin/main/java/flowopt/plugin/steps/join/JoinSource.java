package flowopt.plugin.steps.join;

import flowopt.BadInputException;
import flowopt.plugin.rows.ReadyRows;
import flowopt.plugin.steps.AdaptiveStep;
import flowopt.plugin.steps.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleStepException;

/**
 * One stream of the running join, and the row of it that waits. Rows come from another core's
 * cache, and reading the keys of a whole batch in one loop lets those waits overlap.
 */
final class JoinSource {
  private static final int BATCH = 256;

  private final AdaptiveStep step;
  private final JoinInput input;
  private final RowSet rowSet;
  private final ReadyRows ready;
  private Object[][] rows = {};
  private @Nullable Object[] keys = {};
  private final long[] times = new long[BATCH];
  private @Nullable JoinFields fields;
  private int size;
  private int current;
  private long count;

  /** For the row after the batch. It waits its turn, so that it does not depend on timing. */
  private @Nullable BadInputException failure;

  JoinSource(AdaptiveStep step, JoinInput input) throws KettleStepException {
    this.step = step;
    this.input = input;
    RowSet found = step.findInputRowSet(input.getStepName());
    if (found == null) {
      throw Findings.refusal("Join.Error.NoHop", input.getStepName());
    }
    rowSet = found;
    ready = new ReadyRows(found);
  }

  /** Moves on to the next row, and returns false if there is none. */
  boolean advance() throws KettleStepException {
    if (++current >= size && failure == null) {
      readBatch();
    }
    if (current < size) {
      count++;
      return true;
    }
    if (failure != null) {
      throw failure;
    }
    return false;
  }

  @SuppressWarnings("ReturnValueIgnored") // A String keeps its hash.
  private void readBatch() throws KettleStepException {
    // Writing to new arrays is cheaper for the collector than writing to old ones.
    List<Object[]> batch = new ArrayList<>(BATCH);
    fill(batch);
    int read = batch.size();
    rows = batch.toArray(new Object[read][]);
    keys = new Object[read];
    if (read > 0 && fields == null) {
      fields = new JoinFields(input, rowSet.getRowMeta());
    }
    current = 0;
    try {
      for (size = 0; size < read; size++) {
        keys[size] = fields().key(rows[size], count + size + 1);
        times[size] = fields().time(rows[size], count + size + 1);
        Objects.hashCode(keys[size]);
      }
    } catch (BadInputException e) {
      failure = e;
    }
  }

  /** Waits for a row, and adds those that are ready behind it. Adds none at the end of the rows. */
  private void fill(List<Object[]> batch) throws KettleStepException {
    // Kettle would wait three times 50 ms to make sure that a finished stream is empty.
    if (rowSet.isDone() && rowSet.size() == 0) {
      return;
    }
    // The first row always goes Kettle's way, which waits, and obeys Pause and Stop.
    if (!addNextRow(batch)) {
      return;
    }
    if (step.mayReadDirectly()) {
      step.setLinesRead(step.getLinesRead() + ready.moveTo(batch, BATCH - 1));
      return;
    }
    // Half at most on Kettle's way, which sleeps before each read from a row set that runs low.
    int more = Math.min(BATCH - 1, rowSet.size() / 2);
    while (more > 0 && addNextRow(batch)) {
      more--;
    }
  }

  private boolean addNextRow(List<Object[]> batch) throws KettleStepException {
    Object[] row = step.getRowFrom(rowSet);
    return row != null && batch.add(row);
  }

  /** Known once there was a row. */
  JoinFields fields() {
    return Objects.requireNonNull(fields);
  }

  Object[] row() {
    return rows[current];
  }

  @Nullable Object key() {
    return keys[current];
  }

  long time() {
    return times[current];
  }

  /** The rows so far, the waiting one included. */
  long count() {
    return count;
  }
}
