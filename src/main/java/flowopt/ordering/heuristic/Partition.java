package flowopt.ordering.heuristic;

import flowopt.ordering.Problem;
import flowopt.ordering.exact.TopSort;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Takes all tasks that are ready as one layer, appends the cheapest of that layer's permutations,
 * and repeats.
 *
 * <p>Source: Kougka and Gounaris (2014). O(k!) for a layer of k tasks. Limit: layers of about 11
 * tasks; and no task passes one of an earlier layer, so it can end worse than the user's order.
 */
public final class Partition extends Algorithm {
  public Partition() {
    super("partition", Kind.HEURISTIC);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    int[] order = new int[problem.size()];
    BitSet done = new BitSet();
    int placed = 0;
    while (placed < order.length) {
      int[] layer =
          IntStream.range(0, order.length)
              .filter(task -> problem.precedence().isReady(task, done))
              .toArray();
      for (int task : TopSort.cheapestOrderOf(layer, problem, deadline)) {
        order[placed++] = task;
        done.set(task);
      }
    }
    return order;
  }
}
