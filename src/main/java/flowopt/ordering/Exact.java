package flowopt.ordering;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The default. It improves {@link RankOrderingThree}'s order with {@link FamilyMoves} and cuts it
 * into {@link Blocks}. It narrows each block with {@link Dominance}, and solves it with {@link
 * BlockSearch}. No step raises the cost, so it can stop at any time.
 *
 * <p>Source: ours, after Sidney's decomposition for scheduling; see docs/algorithms.md. Exponential
 * in the width of the widest block. Limit: random flows of a few hundred tasks.
 */
final class Exact extends Algorithm {
  /** Smaller blocks are solved sooner than they are narrowed. */
  private static final int SMALLEST_TO_NARROW = 12;

  /** In smaller flows, the moves that the search makes by itself are enough. */
  private static final int SMALLEST_TO_MOVE = 24;

  Exact() {
    super("exact", Kind.EXACT);
  }

  @Override
  int[] search(Problem problem, Deadline deadline) {
    int[] order = new RankOrderingThree().search(problem, deadline);
    int[] initial = problem.precedence().initialOrder();
    if (!problem.tasks().cheaper(order, initial)) {
      order = initial;
    }
    if (order.length >= SMALLEST_TO_MOVE) {
      int[] places = Orders.identity(order.length);
      Closure closure = Closure.within(order, problem.precedence());
      new FamilyMoves(problem.tasks().select(order), closure, deadline).exhaust(places);
      order = Orders.pick(order, places);
    }
    Map<BitSet, int[]> solved = new HashMap<>();
    Blocks.optimize(
        problem.tasks(), order, block -> improve(problem, block, solved, deadline), deadline);
    return order;
  }

  /** Pairs added for one block need not hold in another, so each gets a closure of its own. */
  private static int[] improve(
      Problem problem, int[] block, Map<BitSet, int[]> solved, Deadline deadline) {
    int[] known = solved.get(Bits.of(block));
    if (known != null) {
      return known;
    }
    Tasks tasks = problem.tasks().select(block);
    Closure closure = Closure.within(block, problem.precedence());
    int[] places = Orders.identity(block.length);
    if (block.length >= SMALLEST_TO_NARROW) {
      new Dominance(tasks, closure, deadline).addPairs();
    }
    new BlockSearch(tasks, closure, deadline).optimize(places);
    int[] best = Orders.pick(block, places);
    Blocks parts = new Blocks(problem.tasks(), best);
    for (int index = 0; index < parts.count(); index++) {
      int[] part = parts.block(index, best);
      solved.put(Bits.of(part), part);
    }
    return best;
  }
}
