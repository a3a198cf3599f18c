package flowopt.plugin.runtime;

import flowopt.accelerator.Refusal;
import flowopt.plugin.rows.InnerQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.trans.step.BaseStep;

/** The row sets on both sides of one copy of a step. */
final class Queues {
  private final BaseStep step;
  private final List<BlockingQueue<Object[]>> inputs = new ArrayList<>();
  private final List<BlockingQueue<Object[]>> outputs = new ArrayList<>();

  /** Call on the step's thread, since a mapping connects its row sets late. */
  Queues(BaseStep step) throws Refusal {
    this.step = step;
    for (RowSet rowSet : step.getInputRowSets()) {
      inputs.add(queueOf(rowSet));
    }
    Set<RowSet> written = Collections.newSetFromMap(new IdentityHashMap<>());
    written.addAll(step.getOutputRowSets());
    for (RowSet rowSet : step.getTrans().getRowsets()) {
      // The error hop is not among the step's outputs.
      if (step.getStepname().equals(rowSet.getOriginStepName())
          && rowSet.getOriginStepCopy() == step.getCopy()) {
        written.add(rowSet);
      }
    }
    for (RowSet rowSet : written) {
      outputs.add(queueOf(rowSet));
    }
  }

  private static BlockingQueue<Object[]> queueOf(RowSet rowSet) throws Refusal {
    BlockingQueue<Object[]> queue = InnerQueue.of(rowSet);
    if (queue == null) {
      throw new Refusal("its rows do not come in Kettle's usual row sets");
    }
    return queue;
  }

  int waiting() {
    int rows = 0;
    for (BlockingQueue<Object[]> queue : inputs) {
      rows += queue.size();
    }
    return rows;
  }

  /** How many rows the step could pass on without waiting for a later step. */
  int room() {
    int room = Integer.MAX_VALUE;
    for (BlockingQueue<Object[]> queue : outputs) {
      room = Math.min(room, queue.remainingCapacity());
    }
    return room;
  }

  /**
   * The first rows that wait, without taking them. They are no more than there is room for, so
   * stock Kettle too could have looked them all up before any other step moved.
   */
  List<Object[]> ahead(int most) {
    int each = Math.min(most, room() - 1) / Math.max(1, step.getInputRowSets().size());
    List<Object[]> rows = new ArrayList<>();
    for (BlockingQueue<Object[]> queue : inputs) {
      Object[] all = each > 0 ? queue.toArray() : new Object[0];
      for (int i = 0; i < Math.min(each, all.length); i++) {
        rows.add((Object[]) all[i]);
      }
    }
    return rows;
  }
}
