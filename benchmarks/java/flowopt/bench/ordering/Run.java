package flowopt.bench.ordering;

import flowopt.ordering.Limit;
import flowopt.ordering.Optimizers;
import flowopt.ordering.Problem;
import flowopt.ordering.RandomFlows;
import flowopt.ordering.Solution;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One algorithm's answer to one flow, and the wall time it took. */
record Run(Solution solution, double millis) {
  static Run of(String algorithm, Problem problem, Duration limit) {
    long start = System.nanoTime();
    Solution solution = Optimizers.named(algorithm).solve(problem, Limit.of(limit));
    return new Run(solution, (System.nanoTime() - start) / 1e6);
  }

  /** The cost of the order that the algorithm ends with. It must not need its time limit. */
  static double cost(String algorithm, Problem problem) {
    Solution solution = of(algorithm, problem, Duration.ofMinutes(1)).solution;
    if (solution.stopped()) {
      throw new IllegalStateException(algorithm + " did not finish " + problem.size() + " tasks");
    }
    return solution.cost();
  }

  /** Lets the JIT compile the algorithms, on flows that are never reported. */
  static void warmUp(List<String> algorithms, int size, int percent, int flows) {
    for (Problem problem : flows(size, percent, Range.PAPER, flows, -1)) {
      algorithms.forEach(algorithm -> of(algorithm, problem, Duration.ofSeconds(1)));
    }
  }

  /** A seed gives the same flows on every machine, and other flows for each setting. */
  static List<Problem> flows(int size, int percent, Range range, int count, long seed) {
    return IntStream.range(0, count)
        .mapToObj(i -> ((long) Objects.hash(seed, size, percent * 3 + range.ordinal()) << 32) + i)
        .map(own -> RandomFlows.flow(size, percent, range.low, range.high, own))
        .toList();
  }

  /** Of selectivities. */
  enum Range {
    PAPER(0, 2),
    AROUND_ONE(0.8, 1.2),
    WEAK_FILTERS(0.9, 1);

    final double low;
    final double high;

    Range(double low, double high) {
      this.low = low;
      this.high = high;
    }

    @Override
    public String toString() {
      return low + " to " + high;
    }
  }
}
