package flowopt.bench.adaptive;

import flowopt.adaptive.Hindsight;
import flowopt.bench.adaptive.Workload.Phase;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** What else a policy's cost on a changing stream can be held against. */
final class Yardsticks {
  private static final List<Integer> ROWS_SHOWN = List.of(30, 100, 300, 1000);

  /** The best single order is searched on one row in so many. */
  private static final int STRIDE = 20;

  private Yardsticks() {}

  /** Percentages by their titles, for one stream and the default policy's run on it. */
  static Map<String, Double> of(List<Phase> phases, Trace auto) {
    double best = Arrays.stream(auto.best()).sum();
    int[] single = bestSingleOrder(phases);
    double singleCost = sum(phases, phase -> cost(single, phase));
    Map<String, Double> percents = new LinkedHashMap<>();
    percents.put("auto's part spent on learning", auto.overhead());
    percents.put("the best single order", 100 * (singleCost / best - 1));
    percents.put(
        "auto, above the best single order",
        100 * (Arrays.stream(auto.spent()).sum() / singleCost - 1));
    for (int rows : ROWS_SHOWN) {
      double shown = sum(phases, phase -> cost(orderFromFirst(rows, phase), phase));
      percents.put("shown " + rows + " rows of each phase for free", 100 * (shown / best - 1));
      double price = sum(phases, phase -> rows * Arrays.stream(phase.costs()).sum());
      percents.put("trying every filter on " + rows + " rows", 100 * price / best);
    }
    return percents;
  }

  private static int[] orderFromFirst(int rows, Phase phase) {
    return Hindsight.greedy(Arrays.copyOf(phase.rows(), rows), phase.costs());
  }

  /** No workload changes both rows and costs, so each filter's total over the phases will do. */
  private static int[] bestSingleOrder(List<Phase> phases) {
    long[] all = phases.stream().flatMapToLong(phase -> Arrays.stream(phase.rows())).toArray();
    long[] sample = new long[all.length / STRIDE];
    Arrays.setAll(sample, i -> all[i * STRIDE]);
    double[] costs = new double[phases.get(0).costs().length];
    Arrays.setAll(costs, filter -> sum(phases, phase -> phase.costs()[filter]));
    return Hindsight.bestOrder(sample, costs);
  }

  private static double cost(int[] order, Phase phase) {
    return phase.rows().length * Hindsight.cost(order, phase.rows(), phase.costs());
  }

  private static double sum(List<Phase> phases, ToDoubleFunction<Phase> value) {
    return phases.stream().mapToDouble(value).sum();
  }
}
