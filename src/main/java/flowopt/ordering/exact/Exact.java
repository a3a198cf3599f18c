package flowopt.ordering.exact;

import flowopt.ordering.Problem;
import flowopt.ordering.heuristic.RankOrderingThree;
import flowopt.ordering.search.Algorithm;
import flowopt.ordering.search.Bits;
import flowopt.ordering.search.Closure;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Tasks;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The default. It improves {@link RankOrderingThree}'s order with {@link FamilyMoves} and cuts it
 * into {@link Blocks}. It narrows each block with {@link Dominance}, and solves it with {@link
 * BlockSearch}. No step raises the cost, so it can stop at any time.
 *
 * <p>Source: ours, after Sidney's decomposition for scheduling; see docs/contributing/ordering.md.
 * Exponential in the width of the widest block. Limit: random flows of a few hundred tasks.
 */
public final class Exact extends Algorithm {
  /** Smaller blocks are solved sooner than they are narrowed. */
  private static final int SMALLEST_TO_NARROW = 12;

  /** In smaller flows, the moves that the search makes by itself are enough. */
  private static final int SMALLEST_TO_MOVE = 24;

  /**
   * Where many tasks feed a few filters, the few are the quicker ones to branch on. A block with so
   * many times more candidates at its usual end first gets a short search from the other.
   */
  private static final int LOPSIDED = 3;

  /** That search gets the time of so many sweeps: a tenth of a second for 80 tasks. */
  private static final long SWEEPS_FROM_THE_QUIET_END = 3000;

  public Exact() {
    super("exact", Kind.EXACT);
  }

  @Override
  public int[] search(Problem problem, Deadline deadline) {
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
    Closure closure = Closure.within(block, problem.precedence());
    int[] best = Orders.pick(block, solve(problem.tasks().select(block), closure, deadline));
    Blocks parts = new Blocks(problem.tasks(), best);
    for (int index = 0; index < parts.count(); index++) {
      int[] part = parts.block(index, best);
      solved.put(Bits.of(part), part);
    }
    return best;
  }

  /** Solves one block, whose tasks are numbered in their present order. */
  private static int[] solve(Tasks tasks, Closure closure, Deadline deadline) {
    int[] order = Orders.identity(tasks.cost.length);
    if (order.length >= SMALLEST_TO_NARROW) {
      End busiest = End.busiest(tasks.rankOf(order));
      End quiet = busiest.other();
      if (busiest.candidates(order, tasks, closure).length
          >= LOPSIDED * quiet.candidates(order, tasks, closure).length) {
        int[] tried = order.clone();
        Deadline brief = deadline.orAfter(SWEEPS_FROM_THE_QUIET_END * order.length * order.length);
        new BlockSearch(tasks, closure, brief, rank -> quiet).optimize(tried);
        if (!brief.passed()) {
          return tried;
        }
      }
      new Dominance(tasks, closure, deadline).addPairs();
    }
    new BlockSearch(tasks, closure, deadline).optimize(order);
    return order;
  }
}
