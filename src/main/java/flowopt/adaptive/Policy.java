package flowopt.adaptive;

import flowopt.adaptive.auto.Auto;
import flowopt.adaptive.paper.AdaptiveGreedy;
import flowopt.adaptive.paper.Independent;
import flowopt.adaptive.paper.LocalSwaps;
import flowopt.adaptive.paper.Sweep;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/** The ways to choose an order. Their ids are stored in users' files. */
public enum Policy {
  AUTO("auto"),
  A_GREEDY("a-greedy"),
  SWEEP("sweep"),
  INDEPENDENT("independent"),
  LOCAL_SWAPS("local-swaps"),
  FIXED("fixed");

  public static final Policy DEFAULT = AUTO;

  private final String id;

  Policy(String id) {
    this.id = id;
  }

  public String id() {
    return id;
  }

  public static Optional<Policy> find(String id) {
    return Arrays.stream(values()).filter(policy -> policy.id.equalsIgnoreCase(id)).findFirst();
  }

  public static String[] ids() {
    return Arrays.stream(values()).map(Policy::id).toArray(String[]::new);
  }

  Reorderer start(Lineup lineup, Costs costs, Tuning tuning, SplittableRandom random) {
    switch (lineup.size() < 2 ? FIXED : this) {
      case AUTO:
        return new Auto(lineup, costs, random);
      case A_GREEDY:
        return new AdaptiveGreedy(lineup, costs, tuning, random);
      case SWEEP:
        return new Sweep(lineup, costs, tuning, random);
      case INDEPENDENT:
        return new Independent(lineup, costs, tuning, random);
      case LOCAL_SWAPS:
        return new LocalSwaps(lineup, costs, tuning, random);
      case FIXED:
        return Reorderer.NONE;
    }
    throw new AssertionError(this);
  }
}
