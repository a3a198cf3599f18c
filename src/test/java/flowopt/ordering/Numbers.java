package flowopt.ordering;

import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/** The kinds of costs and selectivities that property tests draw. */
public enum Numbers {
  AS_IN_THE_PAPER(r -> () -> r.nextDouble(1, 10), r -> () -> r.nextDouble(2)),
  NEAR_ONE(r -> () -> r.nextDouble(1, 10), r -> () -> r.nextDouble(0.8, 1.2)),
  TIES(oneOf(1, 2), oneOf(0.5, 1, 1, 2)),
  ZEROS(oneOf(0, 0, 1, 2), oneOf(0, 0.1, 0.5, 1, 1, 2, 10)),
  FREE_TASKS(oneOf(0, 0, 0, 1, 5), oneOf(0.01, 0.1, 0.5, 1, 2, 10, 100)),
  HIDDEN_BY_ROUNDING(powersOfTen(20), powersOfTen(15)),
  OVERFLOWING(powersOfTen(300), powersOfTen(300)),
  ALL_AT_ONCE(oneOf(0, 1e-20, 1, 3, 1e30), oneOf(0, 1e-200, 1e-20, 0.1, 1, 10, 1e20, 1e200));

  private final Function<SplittableRandom, DoubleSupplier> costs;
  private final Function<SplittableRandom, DoubleSupplier> selectivities;

  Numbers(
      Function<SplittableRandom, DoubleSupplier> costs,
      Function<SplittableRandom, DoubleSupplier> selectivities) {
    this.costs = costs;
    this.selectivities = selectivities;
  }

  public Problem on(Precedence precedence, SplittableRandom random) {
    return RandomFlows.flow(precedence, costs.apply(random), selectivities.apply(random));
  }

  /** Up to so many tasks, in a legal order, with few pairs or many. */
  public Problem flow(int mostTasks, SplittableRandom random) {
    return on(
        RandomFlows.constraints(random.nextInt(mostTasks + 1), random.nextInt(5, 80), random),
        random);
  }

  public Problem shuffledFlow(int mostTasks, SplittableRandom random) {
    return on(Flows.shuffled(flow(mostTasks, random).precedence(), random), random);
  }

  private static Function<SplittableRandom, DoubleSupplier> oneOf(double... values) {
    return random -> () -> values[random.nextInt(values.length)];
  }

  private static Function<SplittableRandom, DoubleSupplier> powersOfTen(int range) {
    return random -> () -> Math.pow(10, random.nextDouble(-range, range));
  }
}
