package flowopt.adaptive;

import flowopt.adaptive.auto.Outlook;
import flowopt.adaptive.auto.WindowSolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The best order for rows that are all known. A row has a bit for each filter that drops it. */
public final class Hindsight {
  /** Beyond this many filters, the order is the best that several local searches find. */
  public static final int MOST_EXACT = 16;

  private static final int SEARCH_ROWS = 50_000;
  private static final int RANDOM_STARTS = 2;

  private Hindsight() {}

  public static int[] bestOrder(long[] rows, double[] costs) {
    if (costs.length <= MOST_EXACT) {
      return solver(rows, costs).exact();
    }
    long[] sample = Arrays.copyOf(rows, Math.min(rows.length, SEARCH_ROWS));
    WindowSolver solver = solver(sample, costs);
    int[] best = solver.improve(greedy(sample, costs));
    List<Integer> start = new ArrayList<>(IntStream.range(0, costs.length).boxed().toList());
    for (int i = 0; i < RANDOM_STARTS; i++) {
      Collections.shuffle(start, new Random(i));
      int[] found = solver.improve(start.stream().mapToInt(Integer::intValue).toArray());
      best = solver.cost(found) < solver.cost(best) ? found : best;
    }
    return best;
  }

  /** The time for one row, by running it through the order. */
  public static double cost(int[] order, long row, double[] costs) {
    double cost = 0;
    for (int filter : order) {
      cost += costs[filter];
      if ((row >>> filter & 1) != 0) {
        break;
      }
    }
    return cost;
  }

  /** The mean time for a row. */
  public static double cost(int[] order, long[] rows, double[] costs) {
    return Arrays.stream(rows).mapToDouble(row -> cost(order, row, costs)).average().orElse(0);
  }

  /** What the default policy would choose if it knew every filter's answer for these rows. */
  public static int[] greedy(long[] rows, double[] costs) {
    return Outlook.greedy(window(rows), costs).order;
  }

  public static WindowSolver solver(long[] rows, double[] costs) {
    return new WindowSolver(window(rows), costs);
  }

  public static ProfileWindow window(long[] rows) {
    ProfileWindow window = new ProfileWindow(rows.length);
    Arrays.stream(rows).forEach(window::add);
    return window;
  }
}
