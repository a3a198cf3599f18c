package flowopt.ordering.heuristic;

import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Tasks;

/**
 * Swaps neighbours that are free to swap while that lowers the cost.
 *
 * <p>Source: Simitsis, Vassiliadis and Sellis (2005), as Kougka and Gounaris (2014) describe it.
 * O(n²) swaps, since no pair swaps twice. Limit: a filter never passes a task that its own
 * prerequisite has no reason to pass.
 */
public final class Swap extends Algorithm {
  public Swap() {
    super("swap", Kind.HEURISTIC);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    Tasks tasks = problem.tasks();
    int[] order = problem.precedence().initialOrder();
    boolean swapped = true;
    while (swapped && !deadline.passedAfter(order.length)) {
      swapped = false;
      for (int i = 1; i < order.length; i++) {
        int left = order[i - 1];
        int right = order[i];
        // The rest of the plan costs the same either way, so only the pair is compared.
        if (!problem.precedence().requires(left, right)
            && tasks.scale.cheaper(
                tasks.before(right, tasks.cost[left]), tasks.before(left, tasks.cost[right]))) {
          Orders.swap(order, i - 1, i);
          swapped = true;
        }
      }
    }
    return order;
  }
}
