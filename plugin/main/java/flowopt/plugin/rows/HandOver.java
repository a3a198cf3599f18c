package flowopt.plugin.rows;

import flowopt.accelerator.StepKind;
import java.util.concurrent.BlockingQueue;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * Gives a run's row sets a {@link PollingQueue} of the same capacity. The row sets themselves stay,
 * since the steps already hold them.
 */
public final class HandOver {
  /** A shorter queue runs dry in less time than a thread can sleep. */
  private static final int FEWEST_ROWS = 1_000;

  /** An empty place takes up to six times the memory of one in Kettle's queue. */
  private static final int MOST_ROWS = 100_000;

  private HandOver() {}

  /**
   * Call at the extension point TransformationStartThreads, before any step has written a row.
   * Returns how many row sets were changed.
   */
  public static int speedUp(Trans trans) {
    int changed = 0;
    for (StepMetaDataCombi combi : trans.getSteps()) {
      // The accelerator looks into the queue of a database step, which is slow enough anyway.
      if (StepKind.of(combi.stepMeta.getStepID()).isPresent()) {
        continue;
      }
      for (RowSet rowSet : combi.step.getInputRowSets()) {
        changed += speedUp(rowSet) ? 1 : 0;
      }
    }
    return changed;
  }

  static boolean speedUp(RowSet rowSet) {
    BlockingQueue<Object[]> queue = InnerQueue.of(rowSet);
    int capacity = queue == null || !queue.isEmpty() ? 0 : queue.remainingCapacity();
    if (capacity < FEWEST_ROWS || capacity > MOST_ROWS) {
      return false;
    }
    InnerQueue.replace(rowSet, new PollingQueue(capacity));
    return true;
  }
}
