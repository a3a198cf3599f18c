package flowopt.ordering.heuristic;

import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;

/**
 * GreedyII: builds the order from its end, prepending the task of lowest rank among those whose
 * dependents are placed.
 *
 * <p>Source: Kumar and Kumar (2010), as Kougka and Gounaris (2014) describe it. O(n log n) plus the
 * pairs. Limit: it does not see a poor task ahead of a good filter, and can end worse than the
 * user's order.
 */
public final class GreedyBackwards extends Algorithm {
  public GreedyBackwards() {
    super("greedy2", Kind.HEURISTIC);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    return problem.precedence().sortBackwards(problem.tasks().byRank());
  }
}
