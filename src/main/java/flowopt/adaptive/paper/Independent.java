package flowopt.adaptive.paper;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.Sampling;
import flowopt.adaptive.Tuning;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Independent. It keeps one count for each filter where A-Greedy keeps a matrix, and sorts by drops
 * per unit of time. That is optimal for independent filters, and up to n times worse otherwise.
 */
public final class Independent extends PaperReorderer {
  private final ProfileWindow window;
  private final int[] dropCounts;

  public Independent(Lineup lineup, Costs costs, Tuning tuning, SplittableRandom random) {
    super(lineup, costs, tuning, random);
    window = new ProfileWindow(tuning.window);
    dropCounts = new int[lineup.size()];
  }

  @Override
  void profile(int position, IntPredicate drops) {
    long profile = Sampling.profile(lineup.filters, position, drops);
    long expired = window.add(profile);
    for (int filter = 0; filter < dropCounts.length; filter++) {
      dropCounts[filter] += (int) ((profile >>> filter & 1) - (expired >>> filter & 1));
    }
    if (isOutOfOrder()) {
      lineup.change(
          Arrays.stream(lineup.filters)
              .boxed()
              .sorted(Comparator.comparingDouble(filter -> -rank(filter)))
              .mapToInt(Integer::intValue)
              .toArray());
    }
  }

  private boolean isOutOfOrder() {
    int weakest = lineup.filters[0];
    for (int filter : lineup.filters) {
      if (violates(filter, dropCounts[filter], weakest, dropCounts[weakest])) {
        return true;
      }
      weakest = rank(filter) < rank(weakest) ? filter : weakest;
    }
    return false;
  }

  private double rank(int filter) {
    return dropCounts[filter] / costs.of(filter);
  }
}
