package flowopt.ordering.exact;

import flowopt.ordering.search.Bits;
import flowopt.ordering.search.Closure;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Tasks;
import java.util.Arrays;
import java.util.BitSet;

/** One end of a block, from which a search branches. */
enum End {
  FRONT,
  BACK;

  /** The end that most rows pass. It decides most of the cost, so blocks fall apart from there. */
  static End busiest(double rankOfBlock) {
    return rankOfBlock > 0 ? FRONT : BACK;
  }

  End other() {
    return this == FRONT ? BACK : FRONT;
  }

  /** The tasks that must stand between this one and the end. */
  BitSet outside(int task, Closure closure) {
    return this == FRONT ? closure.ancestors[task] : closure.descendants[task];
  }

  /**
   * The tasks to try at this end, nearest first. If the first task that changes the row count must
   * be a filter, only its ancestors belong before it, and their order is free. Then just those
   * filters are tried, each with its ancestors; and likewise expanders at the back.
   */
  int[] candidates(int[] block, Tasks tasks, Closure closure) {
    BitSet set = Bits.of(block);
    if (set.intersects(tasks.neutral)) {
      BitSet changing = (BitSet) set.clone();
      changing.andNot(tasks.neutral);
      int[] outermost = outermost(block, changing, closure);
      if (Arrays.stream(outermost).allMatch(task -> Math.signum(tasks.rank[task]) == sign())) {
        return outermost;
      }
    }
    return outermost(block, set, closure);
  }

  private int sign() {
    return this == FRONT ? 1 : -1;
  }

  private int[] outermost(int[] block, BitSet among, Closure closure) {
    int[] found = new int[block.length];
    int count = 0;
    for (int task : this == FRONT ? block : Orders.reversed(block)) {
      if (among.get(task) && !outside(task, closure).intersects(among)) {
        found[count++] = task;
      }
    }
    return Arrays.copyOf(found, count);
  }
}
