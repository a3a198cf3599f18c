package flowopt.plugin.runtime.pipeline;

import flowopt.accelerator.StepKind;
import flowopt.plugin.rows.InnerQueue;
import flowopt.plugin.runtime.batch.Channel;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.StepAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Puts a {@link Channel} into a run's row sets. The row sets stay, since the steps hold them. */
public final class Channels {
  private Channels() {}

  /** Call before any step has written a row. */
  public static void install(Trans trans) {
    Set<RowSet> hops = Collections.newSetFromMap(new IdentityHashMap<>());
    hops.addAll(trans.getRowsets());
    for (StepMetaDataCombi copy : trans.getSteps()) {
      // The accelerator looks into the queue of a database step, which is slow enough anyway.
      if (!StepKind.of(copy.stepMeta.getStepID()).isPresent()) {
        for (RowSet input : copy.step.getInputRowSets()) {
          if (hops.contains(input)) {
            install(input, copy.step.getInputRowSets().size() == 1);
          }
        }
      }
      // No row set tells its reader that the writer is done.
      copy.step.addStepListener(
          new StepAdapter() {
            @Override
            public void stepFinished(Trans run, StepMeta settings, StepInterface finished) {
              wakeReaders(finished);
            }
          });
    }
  }

  private static void install(RowSet rowSet, boolean onlyInput) {
    BlockingQueue<Object[]> queue = InnerQueue.of(rowSet);
    if (queue != null && queue.isEmpty()) {
      InnerQueue.replace(rowSet, new Channel(rowSet, queue.remainingCapacity(), onlyInput));
    }
  }

  /**
   * Kettle lets a step sleep at a queue that is nearly empty or full. That pays only at its own
   * queue, whose reader would otherwise wake the writer for each row.
   */
  public static void endNaps(StepInterface step) {
    for (RowSet output : step.getOutputRowSets()) {
      if (of(output) == null) {
        return;
      }
    }
    step.setUsingThreadPriorityManagment(false);
  }

  private static void wakeReaders(StepInterface step) {
    for (RowSet output : step.getOutputRowSets()) {
      Channel channel = of(output);
      if (channel != null) {
        channel.wakeReader();
      }
    }
  }

  static @Nullable Channel of(RowSet rowSet) {
    BlockingQueue<Object[]> queue = InnerQueue.of(rowSet);
    return queue instanceof Channel ? (Channel) queue : null;
  }
}
