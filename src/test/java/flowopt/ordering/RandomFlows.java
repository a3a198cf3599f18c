package flowopt.ordering;

import flowopt.ordering.search.Closure;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** The paper's random flows. The tasks' own order is legal, and stands for the initial plan. */
public final class RandomFlows {
  private RandomFlows() {}

  /** Adds random pairs until the closure holds the given share of all pairs. */
  public static Precedence constraints(int size, int percent, SplittableRandom random) {
    Closure closure = new Closure(size);
    long pairs = 0;
    while (pairs * 200 < (long) percent * size * (size - 1)) {
      int earlier = random.nextInt(size);
      int later = random.nextInt(size);
      pairs += earlier < later ? closure.add(earlier, later) : 0;
    }
    return Precedence.of(List.of(closure.ancestors));
  }

  /** Each task but the first follows one earlier task. */
  public static Precedence tree(int size, SplittableRandom random) {
    int[][] pairs = new int[Math.max(size - 1, 0)][];
    for (int task = 1; task < size; task++) {
      pairs[task - 1] = new int[] {random.nextInt(task), task};
    }
    return Precedence.ofPairs(size, pairs);
  }

  /** Costs are uniform in [1, 10), and selectivities in (low, high]. */
  public static Problem flow(
      Precedence precedence, double low, double high, SplittableRandom random) {
    return flow(
        precedence, () -> random.nextDouble(1, 10), () -> high - random.nextDouble(high - low));
  }

  public static Problem flow(int size, int percent, double low, double high, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return flow(constraints(size, percent, random), low, high, random);
  }

  public static SetCosts linearCosts(Problem problem) {
    return (done, next) ->
        done.stream().mapToDouble(problem::selectivity).reduce(problem.cost(next), (a, b) -> a * b);
  }

  static Problem flow(Precedence precedence, DoubleSupplier cost, DoubleSupplier selectivity) {
    return Problem.of(
        DoubleStream.generate(cost).limit(precedence.size()).toArray(),
        DoubleStream.generate(selectivity).limit(precedence.size()).toArray(),
        precedence);
  }
}
