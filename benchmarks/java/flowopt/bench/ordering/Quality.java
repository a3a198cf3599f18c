package flowopt.bench.ordering;

import flowopt.bench.ordering.Run.Range;
import flowopt.ordering.Problem;
import flowopt.ordering.RandomFlows;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The costs of orders: the paper's figures 3, 5 and 6. They do not depend on the machine. */
final class Quality {
  /** As in the paper. */
  private static final int FLOWS = 20;

  /** Section 3.4 states no number. Ratios of long flows scatter widely, so they need more. */
  private static final int LONG_FLOWS = 100;

  private static final String INITIAL = "initial";
  private static final List<Integer> SIZES = List.of(10, 15, 20, 25);
  private static final List<Integer> PERCENTS = List.of(30, 40, 50, 60, 70, 80, 90, 95);
  private static final List<Integer> LONG_SIZES = List.of(10, 20, 40, 60, 80, 100);
  private static final List<String> HEURISTICS =
      List.of("swap", "greedy1", "greedy2", "partition", "ro1", "ro2", "ro3");

  private final long seed;

  Quality(long seed) {
    this.seed = seed;
  }

  void report() {
    gain();
    distance();
    for (int percent : List.of(20, 40, 60, 80)) {
      againstSwap(
          percent + "% PCs",
          "rank-" + percent,
          percent == 40,
          List.of("exact", "ro1", "ro2", "ro3"),
          size -> Run.flows(size, percent, Range.PAPER, LONG_FLOWS, seed));
    }
    againstSwap("trees", "trees", true, List.of("kbz"), this::trees);
  }

  private void gain() {
    List<String> all = Stream.concat(HEURISTICS.stream(), Stream.of("exact")).toList();
    Table.of(
            "Gain over the initial order, 15 tasks",
            "% PCs",
            "mean cost saved, %",
            PERCENTS,
            all,
            (name, percent) -> saved(name, INITIAL, flows(15, percent)).getAverage())
        .write(Table.image("gain"));
    Table.of(
        "Gain of the optimum over the initial order",
        "% PCs",
        "mean cost saved, %",
        PERCENTS,
        SIZES.stream().map(String::valueOf).toList(),
        (size, percent) ->
            saved("exact", INITIAL, flows(Integer.parseInt(size), percent)).getAverage());
  }

  private void distance() {
    Table.of(
            "Distance from the optimum, 30 to 95% PCs",
            "tasks",
            "mean % that the optimum saves",
            SIZES,
            HEURISTICS,
            (name, size) -> saved("exact", name, flows(size)).getAverage())
        .write(Table.image("distance"));
    Table.of(
        "Distance from the optimum, 30 to 95% PCs",
        "tasks",
        "largest % that the optimum saves",
        SIZES,
        HEURISTICS,
        (name, size) -> saved("exact", name, flows(size)).getMax());
  }

  private static void againstSwap(
      String shape,
      String image,
      boolean drawn,
      List<String> names,
      IntFunction<List<Problem>> flows) {
    String title = "Rank ordering against swap, " + shape;
    var plot =
        Table.of(
            title,
            "tasks",
            "swap's cost over theirs, geometric mean",
            LONG_SIZES,
            names,
            (name, size) -> Math.exp(logRatios(name, flows.apply(size)).getAverage()));
    if (drawn) {
      plot.write(Table.image(image));
    }
    Table.of(
        title,
        "tasks",
        "swap's cost over theirs, largest",
        LONG_SIZES,
        names,
        (name, size) -> Math.exp(logRatios(name, flows.apply(size)).getMax()));
  }

  private static DoubleSummaryStatistics logRatios(String name, List<Problem> flows) {
    return flows.stream()
        .mapToDouble(flow -> Math.log(cost("swap", flow) / cost(name, flow)))
        .summaryStatistics();
  }

  /** The share of the base's cost that the algorithm saves, in percent. */
  private static DoubleSummaryStatistics saved(String name, String base, List<Problem> flows) {
    return flows.stream()
        .mapToDouble(flow -> 100 * (1 - cost(name, flow) / cost(base, flow)))
        .summaryStatistics();
  }

  private static double cost(String name, Problem flow) {
    return name.equals(INITIAL)
        ? flow.costOf(flow.precedence().initialOrder())
        : Run.cost(name, flow);
  }

  private List<Problem> flows(int size, int percent) {
    return Run.flows(size, percent, Range.PAPER, FLOWS, seed);
  }

  private List<Problem> flows(int size) {
    return PERCENTS.stream().flatMap(percent -> flows(size, percent).stream()).toList();
  }

  private List<Problem> trees(int size) {
    SplittableRandom random = new SplittableRandom(seed * 1000 + size);
    return Stream.generate(
            () ->
                RandomFlows.flow(
                    RandomFlows.tree(size, random), Range.PAPER.low, Range.PAPER.high, random))
        .limit(LONG_FLOWS)
        .toList();
  }
}
