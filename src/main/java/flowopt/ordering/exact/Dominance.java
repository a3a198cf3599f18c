package flowopt.ordering.exact;

import flowopt.ordering.search.Bits;
import flowopt.ordering.search.Closure;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Tasks;
import java.util.BitSet;

/**
 * Adds pairs that some optimal order obeys. Each new pair helps to find others, so a wide block
 * often collapses to nearly a chain. docs/contributing/ordering.md proves both rules.
 *
 * <p>The rules need the best order of some subsets. A guessed order comes first, since it rules
 * most pairs out; a pair is added only on the strength of proven orders.
 */
final class Dominance {
  /** Larger families seldom give a pair. */
  private static final int LARGEST_FAMILY = 60;

  /** Smaller blocks are solved sooner than their bystanders are. */
  private static final int SMALLEST_FOR_BYSTANDERS = 40;

  /** A subset that takes longer, about a hundredth of a second, is given up. */
  private static final long STEPS_FOR_A_SUBSET = 2_000_000;

  private final Tasks tasks;
  private final Closure closure;
  private final Deadline deadline;
  private final FamilyMoves moves;
  private final int size;

  /** The tasks must be numbered in a legal order. It stays legal: new pairs all agree with it. */
  Dominance(Tasks tasks, Closure closure, Deadline deadline) {
    this.tasks = tasks;
    this.closure = closure;
    this.deadline = deadline;
    this.moves = new FamilyMoves(tasks, closure, deadline);
    this.size = tasks.cost.length;
  }

  void addPairs() {
    boolean added = true;
    while (added) {
      added = compareFamilies() || (size >= SMALLEST_FOR_BYSTANDERS && placeBystanders());
    }
  }

  /**
   * One task goes before another if nothing that starts with the second, out of its own
   * descendants, outranks anything that ends with the first, out of its own ancestors.
   */
  boolean compareFamilies() {
    boolean added = false;
    // Distant tasks have the smallest families, and their pairs prepare those of closer tasks.
    for (int distance = size - 1; distance > 0; distance--) {
      for (int earlier = 0; earlier + distance < size; earlier++) {
        if (deadline.passedAfter(LARGEST_FAMILY)) {
          return false;
        }
        if (dominates(earlier, earlier + distance)) {
          closure.add(earlier, earlier + distance);
          added = true;
        }
      }
    }
    return added;
  }

  private boolean dominates(int earlier, int later) {
    if (tasks.rank[earlier] < tasks.rank[later] || closure.requires(earlier, later)) {
      return false;
    }
    int[] ancestry = closure.ownAncestry(earlier, later);
    int[] descent = closure.ownDescent(later, earlier);
    return Math.max(ancestry.length, descent.length) <= LARGEST_FAMILY
        && outranks(ancestry, descent)
        && solve(ancestry)
        && solve(descent)
        && outranks(ancestry, descent);
  }

  private boolean outranks(int[] ancestry, int[] descent) {
    return new Blocks(tasks, ancestry).lowestRank() >= new Blocks(tasks, descent).highestRank();
  }

  /**
   * The bystanders of a task are those that no pair links to it. A block of them goes after the
   * task if it ranks below the task's whole ancestry, and before it if above its whole descent.
   */
  boolean placeBystanders() {
    boolean added = false;
    for (int task = 0; task < size && !deadline.passedAfter(size); task++) {
      BitSet unrelated = new BitSet();
      unrelated.set(0, size);
      unrelated.andNot(closure.ancestors[task]);
      unrelated.andNot(closure.descendants[task]);
      unrelated.clear(task);
      int[] bystanders = Bits.members(unrelated);
      moves.exhaust(bystanders);
      // Pairs of the first kind change the bystanders, so the second waits for the next round.
      added |= place(task, bystanders, true) || place(task, bystanders, false);
    }
    return added;
  }

  private boolean place(int task, int[] bystanders, boolean after) {
    BitSet relatives = (BitSet) (after ? closure.ancestors : closure.descendants)[task].clone();
    relatives.set(task);
    int[] family = Bits.members(relatives);
    if (outranked(task, family, bystanders, after).isEmpty()) {
      return false;
    }
    moves.exhaust(family);
    if (outranked(task, family, bystanders, after).isEmpty()
        || !solve(bystanders)
        || !solve(family)) {
      return false;
    }
    int[] placed = Bits.members(outranked(task, family, bystanders, after));
    for (int other : placed) {
      closure.add(Math.min(task, other), Math.max(task, other));
    }
    return placed.length > 0;
  }

  /** The bystanders that belong on the given side of the task, and are numbered so. */
  private BitSet outranked(int task, int[] family, int[] bystanders, boolean after) {
    Blocks own = new Blocks(tasks, family);
    Blocks blocks = new Blocks(tasks, bystanders);
    BitSet found = new BitSet();
    for (int index = 0; index < blocks.count(); index++) {
      double rank = blocks.rank(index);
      if (after ? rank < own.lowestRank() : rank > own.highestRank()) {
        found.or(Bits.of(blocks.block(index, bystanders)));
      }
    }
    found.clear(after ? 0 : task, after ? task : size);
    return found;
  }

  /** Improves the order in place, and says whether it is now proven. */
  private boolean solve(int[] order) {
    if (order.length == 1) {
      return true;
    }
    Deadline brief = deadline.orAfter(STEPS_FOR_A_SUBSET);
    new BlockSearch(tasks, closure, brief).optimize(order);
    return !deadline.passedByNow() && !brief.passed();
  }
}
