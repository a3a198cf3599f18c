package flowopt.ordering;

import flowopt.ordering.search.Bits;
import flowopt.ordering.search.Orders;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Which tasks must come before which: an immutable partial order on tasks 0 to n - 1.
 *
 * <p>Closure and reduction are one pass over bit sets. JGraphT, which the tests compare them with,
 * keeps an object for each pair, and takes seconds for 1,000 tasks where this takes milliseconds.
 */
public final class Precedence {
  private final BitSet[] ancestors;
  private final int[][] parents;
  private final int[][] children;
  private final int[] initialOrder;

  private Precedence(BitSet[] before) {
    int size = before.length;
    int[][] given = new int[size][];
    for (int task = 0; task < size; task++) {
      if (before[task].length() > size) {
        throw new IllegalArgumentException("task " + task + " follows an unknown task");
      }
      given[task] = Bits.members(before[task]);
    }
    initialOrder = sort(given, invert(given), Comparator.naturalOrder());
    if (initialOrder.length < size) {
      throw CycleException.among(before, Bits.of(initialOrder));
    }
    ancestors = new BitSet[size];
    parents = new int[size][];
    for (int task : initialOrder) {
      BitSet implied = new BitSet(size);
      for (int earlier : given[task]) {
        implied.or(ancestors[earlier]);
      }
      BitSet direct = (BitSet) before[task].clone();
      direct.andNot(implied);
      parents[task] = Bits.members(direct);
      implied.or(direct);
      ancestors[task] = implied;
    }
    children = invert(parents);
  }

  /**
   * Takes, for each task, the tasks that must come before it. They need not be closed or reduced.
   *
   * @throws CycleException if no order is legal
   */
  public static Precedence of(List<BitSet> before) {
    return new Precedence(before.toArray(new BitSet[0]));
  }

  /** As {@link #of(List)}, from pairs {@code {earlier, later}}. */
  public static Precedence ofPairs(int size, int[]... pairs) {
    BitSet[] before = new BitSet[size];
    for (int task = 0; task < size; task++) {
      before[task] = new BitSet();
    }
    for (int[] pair : pairs) {
      before[pair[1]].set(pair[0]);
    }
    return new Precedence(before);
  }

  public int size() {
    return parents.length;
  }

  /** Whether {@code earlier} must come before {@code later}, directly or through other tasks. */
  public boolean requires(int earlier, int later) {
    return ancestors[later].get(earlier);
  }

  /** The number of pairs in the transitive closure. */
  public int pairCount() {
    return Arrays.stream(ancestors).mapToInt(BitSet::cardinality).sum();
  }

  /** The user's order if it is legal; otherwise each task waits for what must come before it. */
  public int[] initialOrder() {
    return initialOrder.clone();
  }

  /** Whether the order holds every task once and breaks no pair. */
  public boolean allows(int[] order) {
    BitSet done = new BitSet(size());
    for (int task : order) {
      if (task < 0 || task >= size() || !isReady(task, done)) {
        return false;
      }
      done.set(task);
    }
    return order.length == size();
  }

  /** Whether the task can run next, after a legal start that ran exactly {@code done}. */
  public boolean isReady(int task, BitSet done) {
    if (done.get(task)) {
      return false;
    }
    for (int parent : parents[task]) {
      if (!done.get(parent)) {
        return false;
      }
    }
    return true;
  }

  /** Not a copy, like the two below: callers must not change it. */
  public BitSet ancestors(int task) {
    return ancestors[task];
  }

  /** The task's predecessors in the transitive reduction. */
  public int[] parents(int task) {
    return parents[task];
  }

  public int[] children(int task) {
    return children[task];
  }

  /** The order that always takes the least of the tasks that are ready. */
  public int[] sortForwards(Comparator<Integer> priority) {
    return sort(parents, children, priority);
  }

  /** The order built from its end, always taking the greatest of the tasks that may come last. */
  public int[] sortBackwards(Comparator<Integer> priority) {
    return Orders.reversed(sort(children, parents, priority.reversed()));
  }

  /** Leaves out the tasks on or behind a cycle. */
  private static int[] sort(int[][] before, int[][] after, Comparator<Integer> priority) {
    int[] waiting = new int[before.length];
    PriorityQueue<Integer> ready = new PriorityQueue<>(priority);
    for (int task = 0; task < before.length; task++) {
      waiting[task] = before[task].length;
      if (waiting[task] == 0) {
        ready.add(task);
      }
    }
    int[] order = new int[before.length];
    int length = 0;
    while (!ready.isEmpty()) {
      int task = ready.remove();
      order[length++] = task;
      for (int later : after[task]) {
        if (--waiting[later] == 0) {
          ready.add(later);
        }
      }
    }
    return Arrays.copyOf(order, length);
  }

  private static int[][] invert(int[][] edges) {
    int[] count = new int[edges.length];
    for (int[] targets : edges) {
      for (int target : targets) {
        count[target]++;
      }
    }
    int[][] inverse = new int[edges.length][];
    for (int task = 0; task < edges.length; task++) {
      inverse[task] = new int[count[task]];
    }
    for (int task = edges.length - 1; task >= 0; task--) {
      for (int target : edges[task]) {
        inverse[target][--count[target]] = task;
      }
    }
    return inverse;
  }
}
