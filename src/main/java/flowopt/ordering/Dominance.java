package flowopt.ordering;

/**
 * Adds pairs that some optimal order obeys. Task i may be put before task j if no run that starts
 * with j, out of j's own descendants, outranks any run that ends with i, out of i's own ancestors.
 * Each new pair shrinks those families for other pairs, so a wide block often collapses to nearly a
 * chain. docs/algorithms.md has the proof.
 */
final class Dominance {
  /** Larger families take long to solve and seldom give a pair. */
  private static final int LARGEST_FAMILY = 24;

  private final Tasks tasks;
  private final Closure closure;
  private final BlockSearch search;
  private final Deadline deadline;

  /** The tasks must be numbered in a legal order. Only pairs that agree with it are tried. */
  Dominance(Tasks tasks, Closure closure, Deadline deadline) {
    this.tasks = tasks;
    this.closure = closure;
    this.search = new BlockSearch(tasks, closure, deadline);
    this.deadline = deadline;
  }

  void addPairs() {
    int size = tasks.cost.length;
    boolean added = true;
    while (added) {
      added = false;
      // Distant tasks have the smallest families, and their pairs prepare those of closer tasks.
      for (int distance = size - 1; distance > 0; distance--) {
        for (int earlier = 0; earlier + distance < size; earlier++) {
          if (deadline.passedAfter(LARGEST_FAMILY)) {
            return;
          }
          if (dominates(earlier, earlier + distance)) {
            closure.add(earlier, earlier + distance);
            search.forget();
            added = true;
          }
        }
      }
    }
  }

  private boolean dominates(int earlier, int later) {
    if (tasks.rank[earlier] < tasks.rank[later] || closure.requires(earlier, later)) {
      return false;
    }
    int[] ancestry = closure.ownAncestry(earlier, later);
    int[] descent = closure.ownDescent(later, earlier);
    // The families' present orders are a good guess at their best, and rule most pairs out.
    if (Math.max(ancestry.length, descent.length) > LARGEST_FAMILY
        || !outranks(ancestry, descent)) {
      return false;
    }
    search.optimize(ancestry);
    search.optimize(descent);
    return !deadline.passed() && outranks(ancestry, descent);
  }

  private boolean outranks(int[] ancestry, int[] descent) {
    return new Blocks(tasks, ancestry).lowestRank() >= new Blocks(tasks, descent).highestRank();
  }
}
