package flowopt.adaptive.paper;

import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.Sampling;
import java.util.Arrays;

/**
 * The paper's view over a profile window: for each position and filter, how many profiles got as
 * far as the position and are dropped by the filter.
 */
final class MatrixView {
  private final int[][] drops;

  MatrixView(int size) {
    drops = new int[size][size];
  }

  int drops(int position, int filter) {
    return drops[position][filter];
  }

  /** Counts a profile in (1) or out (-1). */
  void update(int[] order, long profile, int step) {
    for (int position = 0; position < order.length; position++) {
      count(position, profile, step);
      if (Sampling.drops(profile, order[position])) {
        return;
      }
    }
  }

  /** Counts one position afresh, for a new set of filters before it. */
  void recount(int position, long before, ProfileWindow window) {
    Arrays.fill(drops[position], 0);
    for (int i = 0; i < window.size(); i++) {
      if ((window.profile(i) & before) == 0) {
        count(position, window.profile(i), 1);
      }
    }
  }

  private void count(int position, long profile, int step) {
    for (long rest = profile; rest != 0; rest &= rest - 1) {
      drops[position][Long.numberOfTrailingZeros(rest)] += step;
    }
  }
}
