package flowopt.ordering.exact;

import flowopt.ordering.search.Closure;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Scale;
import flowopt.ordering.search.Tasks;
import java.util.BitSet;

/**
 * Local search that moves a task downstream together with the descendants that it meets, or
 * upstream together with its ancestors. Such a move is always legal. O(n²) for each sweep.
 */
final class FamilyMoves {
  private static final int DOWNSTREAM = 1;
  private static final int UPSTREAM = -1;

  /** After so many relatives in a row, there is seldom another task to pass. */
  private static final int HORIZON = 64;

  private final Tasks tasks;
  private final Closure closure;
  private final Deadline deadline;

  FamilyMoves(Tasks tasks, Closure closure, Deadline deadline) {
    this.tasks = tasks;
    this.closure = closure;
    this.deadline = deadline;
  }

  /** Changes the order in place until no move lowers its cost. */
  void exhaust(int[] order) {
    boolean moved = true;
    while (moved) {
      moved = sweep(order, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    }
  }

  /** One sweep with the likely moves alone: tasks below the block's rank down, the others up. */
  boolean sweepBlock(int[] block, double rank) {
    return sweep(block, rank, rank);
  }

  private boolean sweep(int[] order, double downUpTo, double upFrom) {
    boolean moved = false;
    for (int at = 0; at < order.length && !deadline.passedAfter(order.length); at++) {
      if (tasks.rank[order[at]] <= downUpTo) {
        moved |= move(order, at, DOWNSTREAM, closure.descendants[order[at]]);
      }
    }
    for (int at = order.length - 1; at > 0 && !deadline.passedAfter(order.length); at--) {
      if (tasks.rank[order[at]] >= upFrom) {
        moved |= move(order, at, UPSTREAM, closure.ancestors[order[at]]);
      }
    }
    return moved;
  }

  /** Moves the task and its relatives to the best place in one direction, if that gains. */
  private boolean move(int[] order, int at, int step, BitSet relatives) {
    Scale scale = tasks.scale;
    double familyCost = tasks.cost[order[at]];
    double familyRows = tasks.selectivity[order[at]];
    double othersCost = scale.zero();
    double othersRows = scale.one();
    // The cheapest arrangement seen of the span from 'at' to 'i'.
    double bestCost = familyCost;
    int bestEnd = at;
    int lastOther = at;
    for (int i = at + step;
        i >= 0 && i < order.length && Math.abs(i - lastOther) <= HORIZON;
        i += step) {
      double cost = tasks.cost[order[i]];
      double rows = tasks.selectivity[order[i]];
      bestCost = join(step, bestCost, scale.times(familyRows, othersRows), cost, rows);
      if (relatives.get(order[i])) {
        familyCost = join(step, familyCost, familyRows, cost, rows);
        familyRows = scale.times(familyRows, rows);
      } else {
        lastOther = i;
        othersCost = join(step, othersCost, othersRows, cost, rows);
        othersRows = scale.times(othersRows, rows);
        double moved = join(step, othersCost, othersRows, familyCost, familyRows);
        if (scale.cheaper(moved, bestCost)) {
          bestCost = moved;
          bestEnd = i;
        }
      }
    }
    if (bestEnd != at) {
      shift(order, at, bestEnd, step, relatives);
    }
    return bestEnd != at;
  }

  /** The cost of a near run and a far one, as seen when walking in this direction. */
  private double join(int step, double nearCost, double nearRows, double farCost, double farRows) {
    return step == DOWNSTREAM
        ? tasks.scale.then(nearCost, nearRows, farCost)
        : tasks.scale.then(farCost, farRows, nearCost);
  }

  private static void shift(int[] order, int at, int end, int step, BitSet relatives) {
    int[] family = new int[Math.abs(end - at)];
    int size = 0;
    int free = at;
    for (int i = at; i != end + step; i += step) {
      if (i == at || relatives.get(order[i])) {
        family[size++] = order[i];
      } else {
        order[free] = order[i];
        free += step;
      }
    }
    for (int member = 0; member < size; member++) {
      order[free + member * step] = family[member];
    }
  }
}
