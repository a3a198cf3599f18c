package flowopt.ordering.exact;

import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Tasks;

/**
 * Builds every legal order by recursion, and keeps the cheapest. As in the source, it never prunes
 * by cost.
 *
 * <p>Source: Hueske et al. (2012), as Kougka and Gounaris (2014) describe it. O(n!) time, O(n)
 * memory. Limit: some hundred million legal orders, which 12 free tasks exceed.
 */
public final class Backtracking extends Algorithm {
  public Backtracking() {
    super("backtracking", Kind.EXACT);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    return new Search(problem, deadline).run();
  }

  private static final class Search {
    private final Tasks tasks;
    private final Precedence precedence;
    private final Deadline deadline;

    /** The tasks placed so far, and behind them those that are ready. */
    private final int[] order;

    private final int[] waiting;
    private final int[] best;
    private double bestCost;

    Search(Problem problem, Deadline deadline) {
      this.tasks = problem.tasks();
      this.precedence = problem.precedence();
      this.deadline = deadline;
      order = new int[problem.size()];
      waiting = new int[problem.size()];
      best = precedence.initialOrder();
      bestCost = tasks.costOf(best);
    }

    int[] run() {
      int ready = 0;
      for (int task = 0; task < order.length; task++) {
        waiting[task] = precedence.parents(task).length;
        if (waiting[task] == 0) {
          order[ready++] = task;
        }
      }
      extend(0, ready, tasks.scale.zero(), tasks.scale.one());
      return best;
    }

    private void extend(int placed, int readyEnd, double cost, double rows) {
      if (placed == order.length && tasks.scale.cheaper(cost, bestCost)) {
        bestCost = cost;
        System.arraycopy(order, 0, best, 0, placed);
      }
      for (int i = placed; i < readyEnd && !deadline.passedAfter(1); i++) {
        Orders.swap(order, placed, i);
        int task = order[placed];
        int end = readyEnd;
        for (int child : precedence.children(task)) {
          if (--waiting[child] == 0) {
            order[end++] = child;
          }
        }
        extend(
            placed + 1,
            end,
            tasks.scale.then(cost, rows, tasks.cost[task]),
            tasks.scale.times(rows, tasks.selectivity[task]));
        for (int child : precedence.children(task)) {
          waiting[child]++;
        }
        Orders.swap(order, placed, i);
      }
    }
  }
}
