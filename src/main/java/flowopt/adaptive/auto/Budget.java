package flowopt.adaptive.auto;

import flowopt.adaptive.Lineup;

/** How the default policy spends the time that it allows itself for learning. */
final class Budget {
  /**
   * After m profiles, this over m is the share of the filters' time spent on more. An order's error
   * falls as 1/m too, so the two stay in balance however long the calm lasts.
   */
  private static final double EAGERNESS = 8;

  private static final double STEADY_SHARE = 0.003;

  /** For timing rows at random, besides the one that is timed at each reading of the counts. */
  private static final double TIMING_SHARE = 0.0005;

  /** For timing all filters, those that rows rarely reach included. */
  private static final double THOROUGH_SHARE = 0.001;

  /** What a profile costs besides the evaluations: picking it, and its part in the solving. */
  private static final double PROFILE_NANOS = 500;

  /**
   * A row that is looked at only now and then finds the policy's code and data out of the caches,
   * which adds up to this. Profiles get that rare by the time that there are so many.
   */
  private static final double COLD_NANOS = 6000;

  private static final double COLD_PROFILES = 2000;

  /** What timing one evaluation costs. */
  private static final double TIMING_NANOS = 80;

  /** How much likelier to be profiled a row can be than one that the first filter drops. */
  private static final double MOST_BOOST = 64;

  /**
   * From this many profiles on, the order has settled and the task is to see a filter get better.
   * So profiles try not only the rivals, but all filters up to a multiple of the price of a drop.
   */
  static final int SETTLED = 1024;

  private static final double HOPE = 1.25;

  /** The chance that a row is profiled, by the position where it ends. The last is "passed". */
  final double[] chances;

  /** By the same positions, the later filters that a profile evaluates. */
  final long[] candidates;

  final double mostChance;
  final double timingChance;

  /** The rows from one timing of every filter to the next. */
  final double thoroughGap;

  /** The outlook rests on so many profiles. */
  Budget(Outlook outlook, double[] costs, int profiles) {
    int[] order = outlook.order;
    candidates = candidates(outlook, costs, profiles >= SETTLED);
    double rowCost = outlook.cost();
    double cold = COLD_NANOS * Math.min(1, Math.pow(profiles / COLD_PROFILES, 2));
    double[] boosts = new double[order.length + 1];
    double reach = 1;
    double depth = 0;
    double meanPrice = 0;
    for (int position = 0; position <= order.length; position++) {
      boolean passed = position == order.length;
      double rate = passed ? 1 : outlook.rates[position];
      double price = PROFILE_NANOS + cold + sum(costs, candidates[position]);
      // As in stratified sampling: the fewer rows get here, the more of them are profiled.
      boosts[position] = Math.min(MOST_BOOST, 1 / Math.sqrt(reach));
      meanPrice += reach * rate * boosts[position] * price;
      depth += passed ? 0 : reach;
      reach *= 1 - rate;
    }
    double share = Math.max(STEADY_SHARE, EAGERNESS / Math.max(1, profiles));
    chances = new double[order.length + 1];
    double most = 0;
    for (int position = 0; position <= order.length; position++) {
      chances[position] = Math.min(1, boosts[position] * share * rowCost / meanPrice);
      most = Math.max(most, chances[position]);
    }
    mostChance = most;
    timingChance = TIMING_SHARE * rowCost / (depth * TIMING_NANOS + cold);
    double thoroughPrice =
        sum(costs, Lineup.all(order.length)) + order.length * TIMING_NANOS + cold;
    thoroughGap = thoroughPrice / (THOROUGH_SHARE * rowCost);
  }

  /** Whether profiles try every filter that could gain a place, in an outlook on the same order. */
  boolean triesRivals(Outlook outlook) {
    for (int position = 0; position < outlook.rivals.length; position++) {
      if ((outlook.rivals[position] & ~candidates[position]) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * A filter that will not move ahead of a position need not be asked about the rows that end
   * there.
   */
  private static long[] candidates(Outlook outlook, double[] costs, boolean settled) {
    int[] order = outlook.order;
    long[] candidates = new long[order.length + 1];
    long wanted = 0;
    for (int position = 0; position < order.length; position++) {
      wanted = (wanted | outlook.rivals[position]) & ~(1L << order[position]);
      double dropPrice = costs[order[position]] / outlook.rates[position];
      for (int later = position + 1; settled && later < order.length; later++) {
        wanted |= costs[order[later]] <= HOPE * dropPrice ? 1L << order[later] : 0;
      }
      candidates[position] = wanted;
    }
    return candidates;
  }

  private static double sum(double[] costs, long filters) {
    double sum = 0;
    for (long rest = filters; rest != 0; rest &= rest - 1) {
      sum += costs[Long.numberOfTrailingZeros(rest)];
    }
    return sum;
  }
}
