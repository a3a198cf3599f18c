package flowopt.ordering;

/**
 * GreedyII: builds the order from its end, prepending the task of lowest rank among those whose
 * dependents are placed.
 *
 * <p>Source: Kumar and Kumar (2010), as Kougka and Gounaris (2014) describe it. O(n log n) plus the
 * pairs. Limit: it does not see a poor task ahead of a good filter, and can end worse than the
 * user's order.
 */
final class GreedyBackwards extends Algorithm {
  GreedyBackwards() {
    super("greedy2", Kind.HEURISTIC);
  }

  @Override
  int[] search(Problem problem, Deadline deadline) {
    return problem.precedence().sortBackwards(problem.tasks().byRank());
  }
}
