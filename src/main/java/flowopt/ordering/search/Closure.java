package flowopt.ordering.search;

import flowopt.ordering.Precedence;
import java.util.BitSet;

/** A transitively closed set of pairs that can grow. */
public final class Closure {
  /** By task. Read by others, and written only here. */
  public final BitSet[] ancestors;

  public final BitSet[] descendants;

  public Closure(int size) {
    ancestors = new BitSet[size];
    descendants = new BitSet[size];
    for (int task = 0; task < size; task++) {
      ancestors[task] = new BitSet(size);
      descendants[task] = new BitSet(size);
    }
  }

  /** The pairs among the tasks of a legal run, numbered by their place in it. */
  public static Closure within(int[] run, Precedence precedence) {
    Closure closure = new Closure(run.length);
    for (int later = 0; later < run.length; later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        if (precedence.requires(run[earlier], run[later])) {
          closure.link(earlier, later);
        }
      }
    }
    return closure;
  }

  public boolean requires(int earlier, int later) {
    return ancestors[later].get(earlier);
  }

  /** Adds a pair that makes no cycle, with all that it implies, and counts the new pairs. */
  public int add(int earlier, int later) {
    if (requires(earlier, later)) {
      return 0;
    }
    int added = 0;
    int[] heads = ownAncestry(earlier, later);
    for (int tail : ownDescent(later, earlier)) {
      for (int head : heads) {
        if (!requires(head, tail)) {
          link(head, tail);
          added++;
        }
      }
    }
    return added;
  }

  /** The task and those of its ancestors that are not the other's too, by number. */
  public int[] ownAncestry(int task, int other) {
    return own(ancestors, task, other);
  }

  /** The task and those of its descendants that are not the other's too, by number. */
  public int[] ownDescent(int task, int other) {
    return own(descendants, task, other);
  }

  private static int[] own(BitSet[] relatives, int task, int other) {
    BitSet own = (BitSet) relatives[task].clone();
    own.andNot(relatives[other]);
    own.set(task);
    return Bits.members(own);
  }

  private void link(int earlier, int later) {
    ancestors[later].set(earlier);
    descendants[earlier].set(later);
  }
}
