package flowopt.adaptive;

import java.util.Arrays;

/** How the default policy spends the time that it allows itself for learning. */
final class Budget {
  /**
   * After m profiles, this over m is the share of the filters' time spent on more. An order's error
   * falls as 1/m too, so the two stay in balance however long the calm lasts.
   */
  private static final double EAGERNESS = 8;

  private static final double STEADY_SHARE = 0.003;

  /** Times settle after a few samples, so they get this part of the share, up to a limit. */
  private static final double TIMING_PART = 0.25;

  private static final double MOST_TIMING_SHARE = 0.002;

  /** Timing the filters that rows rarely reach gets this part of the timing share on top. */
  private static final double THOROUGH_PART = 0.5;

  /** What a profile costs besides the evaluations: picking it, and its part in the solving. */
  private static final double PROFILE_NANOS = 500;

  /**
   * That grows by this with each profile in the window, since ever rarer ones find their code and
   * data out of the caches. With a full window one takes about 3 microseconds.
   */
  private static final double COOLING_NANOS = 0.6;

  /** What timing one evaluation costs. */
  private static final double TIMING_NANOS = 80;

  /** Above 1, because late positions are both rarely reached and where the sample is thinnest. */
  private static final double BOOST_POWER = 1.5;

  /** How much likelier to be profiled a row can be than one that the first filter drops. */
  private static final double MOST_BOOST = 64;

  /** Filters up to this times the going price of a drop are profiled: at first only clear wins. */
  private static final double EARLY_HOPE = 0.7;

  private static final double STEADY_HOPE = 1.25;

  /** The chance that a row is profiled, by the position where it ends. The last is "passed". */
  final double[] chances;

  /** By the same positions, the later filters that a profile evaluates. */
  final long[] candidates;

  double timingChance;

  /** The chance that a timed row meets every filter. */
  double thoroughChance;

  /** With nothing known: every row is profiled in full. */
  Budget(int[] order) {
    chances = new double[order.length + 1];
    candidates = new long[order.length + 1];
    Arrays.fill(chances, 1);
    for (int position = order.length - 2; position >= 0; position--) {
      candidates[position] = candidates[position + 1] | 1L << order[position + 1];
    }
  }

  /**
   * From what is known.
   *
   * @param ends the share of rows that end at each position
   * @param profiles how many that rests on
   */
  Budget(int[] order, double[] costs, double[] ends, int profiles) {
    this(order);
    double[] dropPrices = new double[order.length];
    double reach = ends[order.length];
    double rowCost = 0;
    double depth = 0;
    for (int position = order.length - 1; position >= 0; position--) {
      reach += ends[position];
      rowCost += reach * costs[order[position]];
      depth += reach;
      // A drop here is worth what this filter takes for one, and never more than all the rest.
      dropPrices[position] =
          reach > 0
              ? Math.min(reach * costs[order[position]] / ends[position], rowCost / reach)
              : Double.POSITIVE_INFINITY;
    }
    double share = Math.max(STEADY_SHARE, EAGERNESS / profiles);
    double hope = share > STEADY_SHARE ? EARLY_HOPE : STEADY_HOPE;
    double[] prices = skipHopeless(order, costs, dropPrices, hope);
    Arrays.setAll(prices, position -> prices[position] + COOLING_NANOS * profiles);
    double[] boosts = boosts(order, costs, prices, rowCost);
    double meanPrice = 0;
    for (int position = 0; position <= order.length; position++) {
      meanPrice += ends[position] * boosts[position] * prices[position];
    }
    for (int position = 0; position <= order.length; position++) {
      chances[position] = Math.min(1, boosts[position] * share * rowCost / meanPrice);
    }
    double timingPrice = depth * TIMING_NANOS;
    timingChance = Math.min(MOST_TIMING_SHARE, TIMING_PART * share) * rowCost / timingPrice;
    thoroughChance =
        THOROUGH_PART * timingPrice / (Arrays.stream(costs).sum() + order.length * TIMING_NANOS);
  }

  double mostChance() {
    return Arrays.stream(chances).max().orElse(0);
  }

  /**
   * A filter that would not be worth its time ahead of a position even if it dropped every row
   * stays behind it, so what it thinks of the rows that end there is of no use. Returns the price
   * of a profile at each position.
   */
  private double[] skipHopeless(int[] order, double[] costs, double[] dropPrices, double hope) {
    double[] prices = new double[order.length + 1];
    Arrays.fill(prices, PROFILE_NANOS);
    double dearestDrop = 0;
    for (int position = 0; position < order.length; position++) {
      dearestDrop = Math.max(dearestDrop, dropPrices[position]);
      for (int later = position + 1; later < order.length; later++) {
        if (costs[order[later]] > hope * dearestDrop) {
          candidates[position] &= ~(1L << order[later]);
        } else {
          prices[position] += costs[order[later]];
        }
      }
    }
    return prices;
  }

  /**
   * As in stratified sampling: with the time at stake in a row, and against the square root of the
   * price of its profile.
   */
  private static double[] boosts(int[] order, double[] costs, double[] prices, double rowCost) {
    double[] boosts = new double[order.length + 1];
    double stake = rowCost;
    double firstWorth = (stake + costs[order[0]]) / Math.sqrt(prices[0]);
    for (int position = 0; position < order.length; position++) {
      stake += costs[order[position]];
      double worth = stake / Math.sqrt(prices[position]);
      boosts[position] = Math.min(MOST_BOOST, Math.pow(worth / firstWorth, BOOST_POWER));
    }
    // A row that passes costs the same in every order.
    boosts[order.length] = 1;
    return boosts;
  }
}
