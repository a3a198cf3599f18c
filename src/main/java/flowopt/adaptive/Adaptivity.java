package flowopt.adaptive;

import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** How pipelines are to adapt: by which policy, on which clock, and with which random numbers. */
public final class Adaptivity {
  final LongSupplier clock;
  private final Policy policy;
  private final Tuning tuning;
  private final SplittableRandom random;

  /** The clock counts nanoseconds. */
  public Adaptivity(Policy policy, Tuning tuning, LongSupplier clock, long seed) {
    this.policy = policy;
    this.tuning = tuning;
    this.clock = clock;
    random = new SplittableRandom(seed);
  }

  Reorderer start(Lineup lineup, Costs costs) {
    return policy.start(lineup, costs, tuning, random.split());
  }
}
