package flowopt.ordering.exact;

import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Tasks;

/**
 * Walks through every legal order by swapping neighbours, and keeps the cheapest. The last task
 * walks left until a prerequisite stops it; then it returns, and the one before it takes a step.
 *
 * <p>Source: Varol and Rotem (1981), proposed for flows by Kougka and Gounaris (2014). O(n) time
 * for each of up to n! orders, O(n²) memory. Limit: as for {@link Backtracking}.
 */
public final class TopSort extends Algorithm {
  public TopSort() {
    super("topsort", Kind.EXACT);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    return cheapestOrderOf(problem.precedence().initialOrder(), problem, deadline);
  }

  /** Tries every legal order of the tasks of a legal run. */
  public static int[] cheapestOrderOf(int[] run, Problem problem, Deadline deadline) {
    boolean[][] stops = new boolean[run.length][];
    for (int task = 0; task < run.length; task++) {
      stops[task] = new boolean[task];
      for (int earlier = 0; earlier < task; earlier++) {
        stops[task][earlier] = problem.precedence().requires(run[earlier], run[task]);
      }
    }
    return Orders.pick(run, new Walk(problem.tasks().select(run)).run(stops, deadline));
  }

  /** An order of tasks that start in their places, repriced only where it has changed. */
  private static final class Walk {
    private final Tasks tasks;
    private final int[] order;

    /** By place: the cost of all that is before it, and the rows left. True up to headEnd. */
    private final double[] headCost;

    private final double[] headRows;
    private int headEnd;

    /** By place: the cost of the run from there on. True from tailStart. */
    private final double[] tailCost;

    private int tailStart;

    Walk(Tasks tasks) {
      int size = tasks.cost.length;
      this.tasks = tasks;
      order = Orders.identity(size);
      headCost = new double[size + 1];
      headRows = new double[size + 1];
      tailCost = new double[size + 1];
      headCost[0] = tasks.scale.zero();
      headRows[0] = tasks.scale.one();
      tailCost[size] = tasks.scale.zero();
      tailStart = size;
    }

    int[] run(boolean[][] stops, Deadline deadline) {
      int[] place = order.clone();
      int[] best = order.clone();
      double bestCost = tasks.costOf(best);
      int task = order.length - 1;
      while (task > 0) {
        int at = place[task];
        if (at > 0 && !stops[task][order[at - 1]]) {
          Orders.swap(order, at - 1, at);
          place[task] = at - 1;
          place[order[at]] = at;
          changed(at - 1, at);
          double cost = costSplitAt(at - 1);
          if (tasks.scale.cheaper(cost, bestCost)) {
            bestCost = cost;
            best = order.clone();
          }
          if (deadline.passedAfter(1)) {
            break;
          }
          task = order.length - 1;
        } else {
          returnHome(task--, place);
        }
      }
      return best;
    }

    private void returnHome(int task, int[] place) {
      if (place[task] < task) {
        changed(place[task], task);
        for (int at = place[task]; at < task; at++) {
          order[at] = order[at + 1];
          place[order[at]] = at;
        }
        order[task] = task;
        place[task] = task;
      }
    }

    private void changed(int first, int last) {
      headEnd = Math.min(headEnd, first);
      tailStart = Math.max(tailStart, last + 1);
    }

    private double costSplitAt(int at) {
      for (; headEnd < at; headEnd++) {
        int task = order[headEnd];
        double rows = headRows[headEnd];
        headCost[headEnd + 1] = tasks.scale.then(headCost[headEnd], rows, tasks.cost[task]);
        headRows[headEnd + 1] = tasks.scale.times(rows, tasks.selectivity[task]);
      }
      for (; tailStart > at; tailStart--) {
        tailCost[tailStart - 1] = tasks.before(order[tailStart - 1], tailCost[tailStart]);
      }
      return tasks.scale.then(headCost[at], headRows[at], tailCost[at]);
    }
  }
}
