package flowopt.ordering.exact;

import flowopt.ordering.Problem;
import flowopt.ordering.RefusalException;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Bits;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Tasks;

/**
 * Finds the best legal order of every subset of the tasks from those of the subsets one smaller.
 *
 * <p>Source: Kougka and Gounaris (2014). As there, it visits all 2ⁿ subsets whatever the pairs; bit
 * masks bring their O(n²2ⁿ) time down to O(n2ⁿ). Limit: {@value #MAX_TASKS} tasks, whose table
 * takes 256 MB.
 */
public final class SubsetDp extends Algorithm {
  static final int MAX_TASKS = 25;

  public SubsetDp() {
    super("dp", Kind.EXACT);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    int size = problem.size();
    Tasks tasks = problem.tasks();
    double[] cheapest = table(size);
    int[] ancestors = new int[size];
    for (int task = 0; task < size; task++) {
      for (int earlier : Bits.members(problem.precedence().ancestors(task))) {
        ancestors[task] |= 1 << earlier;
      }
    }
    cheapest[0] = tasks.scale.zero();
    for (int set = 1; set < cheapest.length; set++) {
      if (deadline.passedAfter(size)) {
        return problem.precedence().initialOrder();
      }
      fill(set, cheapest, ancestors, tasks);
    }
    int[] order = new int[size];
    int left = cheapest.length - 1;
    for (int i = 0; i < size; i++) {
      order[i] = fill(left, cheapest, ancestors, tasks);
      left ^= 1 << order[i];
    }
    return order;
  }

  /** Enters the cost of the set's best order, and returns that order's first task. */
  private static int fill(int set, double[] cheapest, int[] ancestors, Tasks tasks) {
    int first = 0;
    double best = Double.POSITIVE_INFINITY;
    for (int untried = set; untried != 0; untried &= untried - 1) {
      int task = Integer.numberOfTrailingZeros(untried);
      if ((ancestors[task] & set) == 0) {
        double cost = tasks.before(task, cheapest[set ^ (1 << task)]);
        if (tasks.scale.cheaper(cost, best)) {
          best = cost;
          first = task;
        }
      }
    }
    cheapest[set] = best;
    return first;
  }

  private static double[] table(int size) {
    if (size > MAX_TASKS) {
      throw new RefusalException(
          "dp takes at most " + MAX_TASKS + " tasks, not " + size + "; use exact");
    }
    try {
      return new double[1 << size];
    } catch (OutOfMemoryError e) {
      throw new RefusalException(
          "dp's table for " + size + " tasks does not fit Java's heap; use exact");
    }
  }
}
