package flowopt.ordering;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cuts an order into blocks of falling rank, and solves each by branching on its first task. */
final class Exact extends Algorithm {
  Exact() {
    super("exact", Kind.EXACT);
  }

  @Override
  int[] search(Problem problem, Deadline deadline) {
    return solve(problem, new Swap().search(problem, deadline), new HashMap<>(), deadline);
  }

  private int[] solve(Problem p, int[] order, Map<BitSet, int[]> known, Deadline deadline) {
    boolean improved = true;
    while (improved && !deadline.passedAfter(order.length)) {
      improved = false;
      int from = 0;
      for (int[] block : cut(p, order)) {
        int[] best = branch(p, block, known, deadline);
        if (p.scale.cheaper(p.scaledCostOf(best), p.scaledCostOf(block))) {
          System.arraycopy(best, 0, order, from, best.length);
          improved = true;
        }
        from += block.length;
      }
    }
    return order;
  }

  private int[] branch(Problem p, int[] block, Map<BitSet, int[]> known, Deadline deadline) {
    BitSet set = Bits.of(block);
    int[] best = block.length == 1 ? block : known.get(set);
    if (best == null) {
      best = block;
      for (int i = 0; i < block.length; i++) {
        if (!p.precedence().ancestors(block[i]).intersects(set)) {
          int[] tried = block.clone();
          Orders.exchange(tried, 0, i, i + 1);
          int[] rest = solve(p, Arrays.copyOfRange(tried, 1, tried.length), known, deadline);
          System.arraycopy(rest, 0, tried, 1, rest.length);
          best = p.scale.cheaper(p.scaledCostOf(tried), p.scaledCostOf(best)) ? tried : best;
        }
      }
      known.put(set, best);
    }
    return best;
  }

  private static List<int[]> cut(Problem p, int[] order) {
    List<int[]> blocks = new ArrayList<>();
    for (int from = 0, to = 0; from < order.length; from = to) {
      double cost = p.scale.zero();
      double selectivity = p.scale.one();
      double best = 0;
      for (int i = from; i < order.length; i++) {
        cost = p.scale.then(cost, selectivity, p.cost[order[i]]);
        selectivity = p.scale.times(selectivity, p.selectivity[order[i]]);
        if (i == from || p.scale.rank(cost, selectivity) > best) {
          best = p.scale.rank(cost, selectivity);
          to = i + 1;
        }
      }
      blocks.add(Arrays.copyOfRange(order, from, to));
    }
    return blocks;
  }
}
