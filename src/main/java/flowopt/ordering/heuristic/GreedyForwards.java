package flowopt.ordering.heuristic;

import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;

/**
 * GreedyI: appends the task of highest rank among those whose prerequisites are placed.
 *
 * <p>Source: Kougka and Gounaris (2014). O(n log n) plus the pairs. Limit: it does not see a good
 * filter behind a poor task, and can end worse than the user's order.
 */
public final class GreedyForwards extends Algorithm {
  public GreedyForwards() {
    super("greedy1", Kind.HEURISTIC);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    return problem.precedence().sortForwards(problem.tasks().byRank());
  }
}
