package flowopt.ordering.heuristic;

import flowopt.ordering.Problem;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * RO-II: where paths fork and rejoin, merges them into one path by rank, and orders the forest that
 * is left with {@link Kbz}. Joins are taken in a legal order, so inner ones come first. Paths with
 * no common start fork at an imaginary source, and a branch that leaves a path stays on its task,
 * so this covers graphs that are not series-parallel too.
 *
 * <p>Source: Kougka and Gounaris (2014). O(n) for each task and each merge. Limit: a merge adds
 * constraints that the optimum may break.
 */
public final class RankOrderingTwo extends Algorithm {
  public RankOrderingTwo() {
    super("ro2", Kind.HEURISTIC);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    Comparator<Integer> byRank = problem.tasks().byRank();
    int[] parent = new int[problem.size()];
    BitSet onPath = new BitSet();
    for (int task : problem.precedence().initialOrder()) {
      int end = Kbz.ROOT;
      onPath.clear();
      for (int prerequisite : problem.precedence().parents(task)) {
        if (!onPath.get(prerequisite)) {
          end = end == Kbz.ROOT ? prerequisite : join(end, prerequisite, parent, byRank);
          for (int above = end; above != Kbz.ROOT; above = parent[above]) {
            onPath.set(above);
          }
        }
        if (deadline.passedAfter(parent.length)) {
          return problem.precedence().initialOrder();
        }
      }
      parent[task] = end;
    }
    return Kbz.order(problem.tasks(), parent);
  }

  /** Puts both tasks on one path from the root, and returns the later of them. */
  private static int join(int one, int other, int[] parent, Comparator<Integer> byRank) {
    int[] left = pathTo(one, parent);
    int[] right = pathTo(other, parent);
    int shared = 0;
    while (shared < Math.min(left.length, right.length) && left[shared] == right[shared]) {
      shared++;
    }
    int end = shared == 0 ? Kbz.ROOT : left[shared - 1];
    for (int task : Orders.merge(from(shared, left), from(shared, right), byRank)) {
      parent[task] = end;
      end = task;
    }
    return end;
  }

  private static int[] pathTo(int end, int[] parent) {
    int length = 0;
    for (int task = end; task != Kbz.ROOT; task = parent[task]) {
      length++;
    }
    int[] path = new int[length];
    for (int task = end; task != Kbz.ROOT; task = parent[task]) {
      path[--length] = task;
    }
    return path;
  }

  private static List<Integer> from(int start, int[] path) {
    List<Integer> rest = new ArrayList<>(path.length - start);
    for (int i = start; i < path.length; i++) {
      rest.add(path[i]);
    }
    return rest;
  }
}
