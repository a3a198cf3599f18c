package flowopt.ordering.exact;

import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Scale;
import flowopt.ordering.search.Tasks;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * An order cut into blocks whose ranks never rise, by merging neighbours while the left has the
 * lower rank. If each block is in its own best order, so is the whole:
 * docs/contributing/ordering.md proves this for selectivities on both sides of 1.
 */
final class Blocks {
  private final int[] start;
  private final double[] rank;
  private int count;

  Blocks(Tasks tasks, int[] order) {
    Scale scale = tasks.scale;
    start = new int[order.length + 1];
    rank = new double[order.length];
    double[] cost = new double[order.length];
    double[] rows = new double[order.length];
    for (int i = 0; i < order.length; i++) {
      int top = count;
      cost[top] = tasks.cost[order[i]];
      rows[top] = tasks.selectivity[order[i]];
      rank[top] = tasks.rank[order[i]];
      for (; top > 0 && rank[top - 1] < rank[top]; top--) {
        cost[top - 1] = scale.then(cost[top - 1], rows[top - 1], cost[top]);
        rows[top - 1] = scale.times(rows[top - 1], rows[top]);
        rank[top - 1] = scale.rank(cost[top - 1], rows[top - 1]);
      }
      count = top + 1;
      start[count] = i + 1;
    }
  }

  int count() {
    return count;
  }

  double rank(int index) {
    return rank[index];
  }

  double highestRank() {
    return rank[0];
  }

  double lowestRank() {
    return rank[count - 1];
  }

  /** The tasks of one block, out of the order that was cut. */
  int[] block(int index, int[] order) {
    return Arrays.copyOfRange(order, start[index], start[index + 1]);
  }

  /**
   * Makes an order optimal, in place. {@code improve} gets one block and returns its best order, or
   * any order that is cheaper, or one that is no dearer and falls into several blocks.
   */
  static void optimize(Tasks tasks, int[] order, UnaryOperator<int[]> improve, Deadline deadline) {
    Blocks blocks = new Blocks(tasks, order);
    int next = 0;
    while (next < blocks.count && !deadline.passedAfter(order.length)) {
      int index = next++;
      if (blocks.start[index + 1] - blocks.start[index] > 1) {
        int[] block = blocks.block(index, order);
        int[] better = improve.apply(block);
        if (!Arrays.equals(better, block)) {
          System.arraycopy(better, 0, order, blocks.start[index], better.length);
          if (tasks.cheaper(better, block) || new Blocks(tasks, better).count > 1) {
            blocks = new Blocks(tasks, order);
            next = 0;
          }
        }
      }
    }
  }
}
