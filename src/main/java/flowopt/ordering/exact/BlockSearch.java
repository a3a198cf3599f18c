package flowopt.ordering.exact;

import flowopt.ordering.search.Bits;
import flowopt.ordering.search.Closure;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Tasks;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleFunction;

/**
 * Finds the best order of any subset of some tasks. It cuts the order into {@link Blocks}, solves a
 * block by trying each task at one end and solving the rest in the same way, and remembers the best
 * order of each block. The closure must not change while it is in use.
 */
final class BlockSearch {
  /** Past this, the search forgets all it knew: it stays right and gets slower. */
  private static final long MEMORY_BYTES = 128 << 20;

  /** A map entry, a bit set and an array, without their contents. */
  private static final int ENTRY_BYTES = 128;

  /** Smaller blocks are solved sooner than they are searched for moves. */
  private static final int SMALLEST_TO_SWEEP = 6;

  /** Each level takes up to a kilobyte of the caller's stack. */
  private static final int MAX_DEPTH = 200;

  /** Unwinds the stack, so that this block is solved first and is known on the next descent. */
  private static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int[] block;

    TooDeep(int[] block) {
      super(null, null, false, false);
      this.block = block;
    }
  }

  /** The best order of a set so far, and whether none is better. */
  private static final class Known {
    final int[] order;
    final boolean optimal;

    Known(int[] order, boolean optimal) {
      this.order = order;
      this.optimal = optimal;
    }
  }

  private final Tasks tasks;
  private final Closure closure;
  private final Deadline deadline;
  private final DoubleFunction<End> endForRank;
  private final FamilyMoves moves;
  private final Map<BitSet, Known> memory = new HashMap<>();
  private long bytes;
  private int depth;

  BlockSearch(Tasks tasks, Closure closure, Deadline deadline) {
    this(tasks, closure, deadline, End::busiest);
  }

  BlockSearch(Tasks tasks, Closure closure, Deadline deadline, DoubleFunction<End> endForRank) {
    this.endForRank = endForRank;
    this.tasks = tasks;
    this.closure = closure;
    this.deadline = deadline;
    this.moves = new FamilyMoves(tasks, closure, deadline);
  }

  /** Makes a legal order of some of the tasks optimal, in place, unless the deadline passes. */
  void optimize(int[] order) {
    while (true) {
      try {
        depth = 0;
        Blocks.optimize(tasks, order, this::improve, deadline);
        return;
      } catch (TooDeep e) {
        optimize(e.block);
        memory.put(Bits.of(e.block), new Known(e.block, true));
      }
    }
  }

  private int[] improve(int[] block) {
    if (block.length == 2) {
      // They are one block because the second outranks the first.
      return closure.requires(block[0], block[1]) ? block : Orders.reversed(block);
    }
    BitSet set = Bits.of(block);
    Known known = memory.get(set);
    if (known == null || !(known.optimal || tasks.cheaper(known.order, block))) {
      if (++depth > MAX_DEPTH) {
        throw new TooDeep(block.clone());
      }
      known = solve(block);
      depth--;
      if (bytes > MEMORY_BYTES) {
        memory.clear();
        bytes = 0;
      }
      memory.put(set, known);
      bytes += ENTRY_BYTES + (long) block.length * Integer.BYTES + set.size() / Byte.SIZE;
    }
    return known.order;
  }

  private Known solve(int[] block) {
    int[] order = block.clone();
    if (endOfStage(order, 0) < order.length) {
      optimizeStages(order);
      return new Known(order, true);
    }
    double rank = tasks.rankOf(block);
    // A block is often one only because of a poor order, and a move shows that at little cost.
    if (order.length >= SMALLEST_TO_SWEEP
        && moves.sweepBlock(order, rank)
        && tasks.cheaper(order, block)) {
      return new Known(order, false);
    }
    return branch(order, endForRank.apply(rank));
  }

  /** Where every task before a point is an ancestor of every task after it, the sides are apart. */
  private int endOfStage(int[] order, int from) {
    int end = from + 1;
    for (int i = from; i < end && end < order.length; i++) {
      int last = order.length - 1;
      while (last >= end && closure.requires(order[i], order[last])) {
        last--;
      }
      end = last + 1;
    }
    return end;
  }

  private void optimizeStages(int[] order) {
    int from = 0;
    while (from < order.length) {
      int to = endOfStage(order, from);
      optimizeRange(order, from, to);
      from = to;
    }
  }

  private void optimizeRange(int[] order, int from, int to) {
    if (to - from > 1) {
      int[] part = Arrays.copyOfRange(order, from, to);
      Blocks.optimize(tasks, part, this::improve, deadline);
      System.arraycopy(part, 0, order, from, part.length);
    }
  }

  private Known branch(int[] block, End end) {
    int[] candidates = end.candidates(block, tasks, closure);
    int[] best = block;
    for (int i = 0; i < candidates.length && !deadline.passed(); i++) {
      int[] tried = bestWithAtEnd(candidates[i], best, end);
      if (!tasks.cheaper(best, tried)) {
        // A tie counts if it splits: free tasks change no cost here, but do among other blocks.
        if (new Blocks(tasks, tried).count() > 1) {
          return new Known(tried, false);
        }
        // The first try is the block itself with its rest solved, which rounding may hide.
        best = best == block || tasks.cheaper(tried, best) ? tried : best;
      }
    }
    return new Known(best, true);
  }

  /** Moves the task to one end, with what must stand outside it, and solves the rest. */
  private int[] bestWithAtEnd(int task, int[] order, End end) {
    BitSet outside = end.outside(task, closure);
    boolean atFront = end == End.FRONT;
    int[] moved = new int[order.length];
    int[] behind = new int[order.length];
    int split = 0;
    int count = 0;
    for (int other : order) {
      if ((other == task || outside.get(other)) == atFront) {
        moved[split++] = other;
      } else {
        behind[count++] = other;
      }
    }
    System.arraycopy(behind, 0, moved, split, count);
    optimizeRange(moved, atFront ? split : 0, atFront ? moved.length : split);
    return moved;
  }
}
