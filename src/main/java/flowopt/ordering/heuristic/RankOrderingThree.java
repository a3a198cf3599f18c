package flowopt.ordering.heuristic;

import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.RunMoves;

/**
 * RO-III: starts from {@link RankOrderingTwo}, and moves runs of one to five tasks downstream until
 * no such move lowers the cost.
 *
 * <p>Source: our reading of Kougka and Gounaris's follow-up (2017). O(n²) for each sweep. Limit:
 * tasks move together only if they are neighbours.
 */
public final class RankOrderingThree extends Algorithm {
  public RankOrderingThree() {
    super("ro3", Kind.HEURISTIC);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    int[] order = new RankOrderingTwo().search(problem, deadline);
    RunMoves.apply(RunMoves.Goal.LOWER_COST, problem, order, deadline);
    return order;
  }
}
