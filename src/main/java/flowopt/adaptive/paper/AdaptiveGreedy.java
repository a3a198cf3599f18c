package flowopt.adaptive.paper;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.Sampling;
import flowopt.adaptive.Tuning;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * A-Greedy. A profiled row meets every remaining filter. After each profile the greedy invariant
 * holds over the window: no filter drops more than 1/α times as many rows per unit of time as an
 * earlier one, among the rows that reach the earlier one. That puts the order within 4/α times the
 * best.
 */
public final class AdaptiveGreedy extends PaperReorderer {
  final ProfileWindow window;
  final MatrixView view;

  public AdaptiveGreedy(Lineup lineup, Costs costs, Tuning tuning, SplittableRandom random) {
    super(lineup, costs, tuning, random);
    window = new ProfileWindow(tuning.window);
    view = new MatrixView(lineup.size());
  }

  @Override
  void profile(int position, IntPredicate drops) {
    int[] order = lineup.filters;
    long profile = Sampling.profile(order, position, drops);
    view.update(order, window.add(profile), -1);
    view.update(order, profile, 1);
    for (int place = 0; place < order.length; place++) {
      int best = bestFrom(place, order);
      if (violates(
          order[best], view.drops(place, order[best]),
          order[place], view.drops(place, order[place]))) {
        rebuildFrom(place);
        return;
      }
    }
  }

  private void rebuildFrom(int start) {
    int[] order = lineup.filters;
    long before = 0;
    for (int position = 0; position < order.length; position++) {
      if (position >= start) {
        view.recount(position, before, window);
        order = Lineup.moved(order, bestFrom(position, order), position);
      }
      before |= 1L << order[position];
    }
    lineup.change(order);
  }

  /** The position, from this one on, of the filter that would do best here. */
  private int bestFrom(int position, int[] order) {
    int best = position;
    for (int later = position + 1; later < order.length; later++) {
      if (view.drops(position, order[later]) * costs.of(order[best])
          > view.drops(position, order[best]) * costs.of(order[later])) {
        best = later;
      }
    }
    return best;
  }
}
