package flowopt.ordering.heuristic;

import flowopt.ordering.Problem;
import flowopt.ordering.RefusalException;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Scale;
import flowopt.ordering.search.Tasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Orders a forest from its leaves up: the subtrees of a task merge by rank, and the task absorbs
 * the blocks that outrank it. The result is optimal.
 *
 * <p>Source: Krishnamurthy, Boral and Zaniolo (1986), as Kougka and Gounaris (2014) describe it.
 * O(n²). Limit: it refuses a task with two prerequisites of which neither requires the other.
 */
public final class Kbz extends Algorithm {
  /** The parent of a task that has none. */
  static final int ROOT = -1;

  public Kbz() {
    super("kbz", Kind.EXACT);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
    int[] parent = new int[problem.size()];
    for (int task = 0; task < parent.length; task++) {
      int[] parents = problem.precedence().parents(task);
      if (parents.length > 1) {
        throw new RefusalException(
            "kbz orders only forests, but %s must follow both %s and %s; use exact or ro3",
            task, parents[0], parents[1]);
      }
      parent[task] = parents.length == 0 ? ROOT : parents[0];
    }
    return order(problem.tasks(), parent);
  }

  /** The cheapest order in which each task follows its one parent. */
  static int[] order(Tasks tasks, int[] parent) {
    int[] next = new int[parent.length];
    int[] waiting = new int[parent.length + 1];
    // Both are indexed from ROOT, so that the roots merge as any siblings do.
    List<List<Block>> below =
        new ArrayList<>(Collections.nCopies(waiting.length, Collections.<Block>emptyList()));
    for (int above : parent) {
      waiting[above - ROOT]++;
    }
    for (int leaf = 0; leaf < parent.length; leaf++) {
      // A task is taken once its last child is; it then waits for -1 children, and is left alone.
      for (int task = leaf; task != ROOT && waiting[task - ROOT] == 0; task = parent[task]) {
        List<Block> chain =
            absorb(tasks, task, below.set(task - ROOT, Collections.emptyList()), next);
        int above = parent[task] - ROOT;
        below.set(above, Orders.merge(below.get(above), chain, Block::compare));
        waiting[task - ROOT]--;
        waiting[above]--;
      }
    }
    int[] order = new int[parent.length];
    int placed = 0;
    for (Block block : below.get(0)) {
      for (int task = block.first; task != block.last; task = next[task]) {
        order[placed++] = task;
      }
      order[placed++] = block.last;
    }
    return order;
  }

  /** Puts the task at the head of its subtrees' blocks, so that ranks still never rise. */
  private static List<Block> absorb(Tasks tasks, int task, List<Block> below, int[] next) {
    Block head = new Block(task, tasks);
    int absorbed = 0;
    while (absorbed < below.size() && below.get(absorbed).rank > head.rank) {
      Block block = below.get(absorbed++);
      next[head.last] = block.first;
      head.append(block, tasks.scale);
    }
    List<Block> chain = new ArrayList<>(below.size() - absorbed + 1);
    chain.add(head);
    chain.addAll(below.subList(absorbed, below.size()));
    return chain;
  }

  /** Tasks that stay together, as a linked list. */
  private static final class Block {
    final int first;
    int last;
    double cost;
    double selectivity;
    double rank;

    Block(int task, Tasks tasks) {
      first = task;
      last = task;
      cost = tasks.cost[task];
      selectivity = tasks.selectivity[task];
      rank = tasks.rank[task];
    }

    void append(Block other, Scale scale) {
      last = other.last;
      cost = scale.then(cost, selectivity, other.cost);
      selectivity = scale.times(selectivity, other.selectivity);
      rank = scale.rank(cost, selectivity);
    }

    int compare(Block other) {
      return Tasks.compare(rank, first, other.rank, other.first);
    }
  }
}
