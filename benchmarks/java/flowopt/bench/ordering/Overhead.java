package flowopt.bench.ordering;

import flowopt.bench.ordering.Run.Range;
import flowopt.ordering.Problem;
import flowopt.ordering.RandomFlows;
import flowopt.ordering.SetOrdering;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The solving time of the exact methods: the paper's figure 4. */
final class Overhead {
  private static final List<String> METHODS = List.of("exact", "backtracking", "dp", "topsort");
  private static final int FLOWS = 20;

  /** A method that needs longer for one flow has no figure for that setting. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final long seed;
  private final Map<List<?>, Double> measured = new HashMap<>();

  Overhead(long seed) {
    this.seed = seed;
  }

  void report() {
    Run.warmUp(METHODS, 12, 50, 300);
    Run.warmUp(List.of("exact"), 20, 40, 10_000);
    Table.of(
            "Solving time at 50% PCs",
            "tasks",
            "mean ms",
            List.of(10, 12, 15, 18, 20, 22, 25),
            METHODS,
            (name, size) -> millis(name, size, 50))
        .logarithmic()
        .write(Table.image("time-by-tasks"));
    List<Integer> percents = List.of(30, 40, 50, 60, 70, 80, 90, 95);
    Table.of(
            "Solving time for 15 tasks",
            "% PCs",
            "mean ms",
            percents,
            METHODS,
            (name, percent) -> millis(name, 15, percent))
        .logarithmic()
        .write(Table.image("time-by-pcs"));
    Table.of(
        "Solving time for 15 tasks",
        "% PCs",
        "times topsort's",
        percents,
        List.of("backtracking"),
        (name, percent) -> millis(name, 15, percent) / millis("topsort", 15, percent));

    Table.header("18 tasks at 30% PCs", "method", "mean ms", "times exact's");
    for (String name : METHODS) {
      Table.row(name, millis(name, 18, 30), millis(name, 18, 30) / millis("exact", 18, 30));
    }
    closedSetsMillis(Run.flows(18, 30, Range.PAPER, 200, -1));
    double closedSets = closedSetsMillis(Run.flows(18, 30, Range.PAPER, FLOWS, seed));
    Table.row("SetOrdering", closedSets, closedSets / millis("exact", 18, 30));
  }

  private double millis(String name, int size, int percent) {
    return measured.computeIfAbsent(
        List.of(name, size, percent),
        key -> {
          double total = 0;
          for (Problem flow : Run.flows(size, percent, Range.PAPER, FLOWS, seed)) {
            Run run = Run.of(name, flow, PATIENCE);
            if (run.solution().stopped()) {
              return Double.NaN;
            }
            total += run.millis();
          }
          return total / FLOWS;
        });
  }

  /** Not one of the paper's methods: what its DP would become if it skipped illegal subsets. */
  private static double closedSetsMillis(List<Problem> flows) {
    long start = System.nanoTime();
    for (Problem flow : flows) {
      SetOrdering.solve(flow.precedence(), RandomFlows.linearCosts(flow), Integer.MAX_VALUE)
          .orElseThrow();
    }
    return (System.nanoTime() - start) / 1e6 / flows.size();
  }
}
