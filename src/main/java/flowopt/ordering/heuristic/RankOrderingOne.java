package flowopt.ordering.heuristic;

import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import java.util.Arrays;
import java.util.Comparator;

/**
 * RO-I: keeps for each task only its direct prerequisite of highest rank, orders that forest with
 * {@link Kbz}, and then moves each prerequisite that came too late to just before the first task
 * that needs it.
 *
 * <p>Source: Kougka and Gounaris (2014). O(n²) plus sorting. Limit: the repair ignores costs, so it
 * can end worse than the user's order.
 */
public final class RankOrderingOne extends Algorithm {
  public RankOrderingOne() {
    super("ro1", Kind.HEURISTIC);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    Comparator<Integer> byRank = problem.tasks().byRank();
    int[] parent = new int[problem.size()];
    Arrays.fill(parent, Kbz.ROOT);
    for (int task = 0; task < parent.length; task++) {
      for (int candidate : problem.precedence().parents(task)) {
        if (parent[task] == Kbz.ROOT || byRank.compare(candidate, parent[task]) < 0) {
          parent[task] = candidate;
        }
      }
    }
    return repair(Kbz.order(problem.tasks(), parent), problem.precedence());
  }

  /** Tasks that move ahead of the same task keep their order, as far as that is legal. */
  private static int[] repair(int[] order, Precedence precedence) {
    int[] place = new int[order.length];
    int[] neededAt = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      place[order[i]] = i;
    }
    for (int task : Orders.reversed(precedence.initialOrder())) {
      neededAt[task] = place[task];
      for (int child : precedence.children(task)) {
        neededAt[task] = Math.min(neededAt[task], neededAt[child]);
      }
    }
    return precedence.sortForwards(
        Comparator.<Integer>comparingInt(task -> neededAt[task])
            .thenComparingInt(task -> place[task]));
  }
}
