package flowopt.adaptive.auto;

import flowopt.adaptive.Lineup;
import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.Sampling;
import flowopt.ordering.Precedence;
import flowopt.ordering.SetOrdering;
import java.util.Arrays;

/** Finds the order that would have been cheapest for the rows in a profile window. */
public final class WindowSolver {
  /** The exact method visits every set of filters, which takes half a millisecond for ten. */
  static final int MOST_EXACT = 10;

  /** A move must save this share of the cost, which ends the search and ignores rounding. */
  private static final double LEAST_GAIN = 1e-4;

  private final ProfileWindow window;
  private final double[] costs;
  private final int size;
  private final double totalWeight;

  public WindowSolver(ProfileWindow window, double[] costs) {
    this.window = window;
    this.costs = costs;
    size = costs.length;
    double sum = 0;
    for (int i = 0; i < window.size(); i++) {
      sum += window.weight(i);
    }
    totalWeight = sum;
  }

  /** The share of rows that end at each position. The extra last place is "passed". */
  double[] ends(int[] order) {
    double[] ends = new double[size + 1];
    for (int i = 0; i < window.size(); i++) {
      ends[Sampling.end(order, window.profile(i))] += window.weight(i) / totalWeight;
    }
    return ends;
  }

  /** The mean time for a row. */
  public double cost(int[] order) {
    double[] ends = ends(order);
    double reach = 1;
    double cost = 0;
    for (int position = 0; position < size; position++) {
      cost += reach * costs[order[position]];
      reach -= ends[position];
    }
    return cost;
  }

  /** The best order, for up to {@link #MOST_EXACT} filters. */
  public int[] exact() {
    return exact(Precedence.ofPairs(size));
  }

  int[] exact(Precedence precedence) {
    int all = (1 << size) - 1;
    double[] passing = new double[all + 1];
    for (int i = 0; i < window.size(); i++) {
      passing[all & ~(int) window.profile(i)] += window.weight(i);
    }
    // So far each set holds the rows that pass exactly it. Add those that pass more.
    for (int bit = 1; bit <= all; bit <<= 1) {
      for (int set = 0; set <= all; set++) {
        passing[set] += (set & bit) == 0 ? passing[set | bit] : 0;
      }
    }
    return SetOrdering.solve(
            precedence,
            (done, next) -> costs[next] * passing[done.isEmpty() ? 0 : (int) done.toLongArray()[0]],
            passing.length)
        .orElseThrow(IllegalStateException::new)
        .order();
  }

  /** Moves one filter at a time, the move that saves most first, while any saves something. */
  public int[] improve(int[] start) {
    int[] order = start;
    double leastGain = LEAST_GAIN * totalWeight * cost(start);
    for (int moves = 0; moves < size; moves++) {
      int[] next = new Moves(order).best(leastGain);
      if (Arrays.equals(next, order)) {
        break;
      }
      order = next;
    }
    return order;
  }

  /** What every single move in one order would save, from one pass over the window. */
  private final class Moves {
    private final int[] order;
    private final double[] endsAt = new double[size + 1];

    /** Rows that end at the first position and that the filter at the second drops too. */
    private final double[][] alsoDropped = new double[size][size];

    /** Rows that end at the first position and would go on to the second without it. */
    private final double[][] nextDropped = new double[size][size + 1];

    Moves(int[] order) {
      this.order = order;
      int[] positionOf = new int[size];
      for (int position = 0; position < size; position++) {
        positionOf[order[position]] = position;
      }
      for (int i = 0; i < window.size(); i++) {
        long positions = 0;
        for (long rest = window.profile(i); rest != 0; rest &= rest - 1) {
          positions |= 1L << positionOf[Long.numberOfTrailingZeros(rest)];
        }
        count(positions, window.weight(i));
      }
    }

    private void count(long positions, double weight) {
      int first = Math.min(size, Long.numberOfTrailingZeros(positions));
      endsAt[first] += weight;
      if (first < size) {
        long later = positions & (positions - 1);
        nextDropped[first][Math.min(size, Long.numberOfTrailingZeros(later))] += weight;
        for (; later != 0; later &= later - 1) {
          alsoDropped[first][Long.numberOfTrailingZeros(later)] += weight;
        }
      }
    }

    /** A move is a run of swaps with neighbours, and its gain the sum of theirs. */
    int[] best(double leastGain) {
      int[] best = order;
      double bestGain = leastGain;
      for (int from = 0; from < size; from++) {
        double cost = costs[order[from]];
        double gain = 0;
        double drops = endsAt[from];
        for (int to = from - 1; to >= 0; to--) {
          drops += alsoDropped[to][from];
          gain += drops * costs[order[to]] - endsAt[to] * cost;
          if (gain > bestGain) {
            bestGain = gain;
            best = Lineup.moved(order, from, to);
          }
        }
        gain = 0;
        drops = endsAt[from];
        for (int to = from + 1; to < size; to++) {
          gain += (endsAt[to] + nextDropped[from][to]) * cost - drops * costs[order[to]];
          drops -= nextDropped[from][to];
          if (gain > bestGain) {
            bestGain = gain;
            best = Lineup.moved(order, from, to);
          }
        }
      }
      return best;
    }
  }
}
