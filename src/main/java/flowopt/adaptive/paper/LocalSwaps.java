package flowopt.adaptive.paper;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.Tuning;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * LocalSwaps. A profiled row meets only the filter after the one that dropped it, which keeps two
 * diagonals of the view and shows whether neighbours should swap. A good filter stays stuck behind
 * one that it does not beat.
 */
public final class LocalSwaps extends PaperReorderer {
  /** Unlike the other windows, this one has a bit for each position, not for each filter. */
  private final ProfileWindow window;

  private final int[] droppedHere;

  /** Of the rows that reach a position, those that the filter after it drops. */
  private final int[] droppedByNext;

  public LocalSwaps(Lineup lineup, Costs costs, Tuning tuning, SplittableRandom random) {
    super(lineup, costs, tuning, random);
    window = new ProfileWindow(tuning.window);
    droppedHere = new int[lineup.size()];
    droppedByNext = new int[lineup.size()];
  }

  @Override
  void profile(int position, IntPredicate drops) {
    int next = position + 1;
    boolean nextDrops = next < lineup.size() && drops.test(lineup.filters[next]);
    long profile = 1L << position | (nextDrops ? 1L << next : 0);
    count(window.add(profile), -1);
    count(profile, 1);
    if (window.size() >= stageLength()) {
      swapNeighbours();
    }
  }

  private void count(long profile, int step) {
    if (profile != 0) {
      int position = Long.numberOfTrailingZeros(profile);
      droppedHere[position] += step;
      droppedByNext[position] += Long.bitCount(profile) > 1 ? step : 0;
      if (position > 0) {
        droppedByNext[position - 1] += step;
      }
    }
  }

  private void swapNeighbours() {
    int[] order = lineup.filters;
    int position = 0;
    while (position + 1 < order.length) {
      if (violates(
          order[position + 1], droppedByNext[position], order[position], droppedHere[position])) {
        order = Lineup.moved(order, position + 1, position);
        // The next pair has changed, and nothing is known of it yet.
        position++;
      }
      position++;
    }
    if (!Arrays.equals(order, lineup.filters)) {
      lineup.change(order);
      window.clear();
      Arrays.fill(droppedHere, 0);
      Arrays.fill(droppedByNext, 0);
    }
  }
}
