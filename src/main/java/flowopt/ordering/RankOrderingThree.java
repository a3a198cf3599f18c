package flowopt.ordering;

/**
 * RO-III: starts from {@link RankOrderingTwo}, and moves runs of one to five tasks downstream until
 * no such move lowers the cost.
 *
 * <p>Source: our reading of Kougka and Gounaris's follow-up (2017). O(n²) for each sweep. Limit:
 * tasks move together only if they are neighbours.
 */
final class RankOrderingThree extends Algorithm {
  RankOrderingThree() {
    super("ro3", Kind.HEURISTIC);
  }

  @Override
  int[] search(Problem problem, Deadline deadline) {
    int[] order = new RankOrderingTwo().search(problem, deadline);
    RunMoves.apply(RunMoves.Goal.LOWER_COST, problem, order, deadline);
    return order;
  }
}
