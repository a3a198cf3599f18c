package flowopt.ordering.search;

/**
 * How one problem's costs and selectivities are held in doubles: as they are, or as logarithms if
 * some order's products would overflow or vanish. Both keep the order of values, so {@code <} works
 * on either.
 */
public enum Scale {
  PLAIN,
  LOGARITHMIC;

  /** Plain values stay within e to this power, so that a quotient of two is finite as well. */
  private static final double PLAIN_RANGE = 690;

  /** Costs closer than this share are tied: it exceeds the rounding of thousands of terms. */
  private static final double PLAIN_TIE = 1e-12;

  /** A logarithm spends some of its digits on the exponent. */
  private static final double LOGARITHMIC_TIE = 1e-10;

  static Scale suiting(double[] costs, double[] selectivities) {
    double span = Math.log(costs.length + 1.0);
    double cheapest = 1;
    double dearest = 1;
    double shrinking = 0;
    double growing = 0;
    for (int task = 0; task < costs.length; task++) {
      cheapest = costs[task] > 0 ? Math.min(cheapest, costs[task]) : cheapest;
      dearest = Math.max(dearest, costs[task]);
      double change = selectivities[task] > 0 ? Math.log(selectivities[task]) : 0;
      shrinking -= Math.min(change, 0);
      growing += Math.max(change, 0);
    }
    span += Math.log(dearest) - Math.log(cheapest) + Math.max(shrinking, growing);
    return span < PLAIN_RANGE ? PLAIN : LOGARITHMIC;
  }

  double encode(double value) {
    return this == PLAIN ? value : Math.log(value);
  }

  public double zero() {
    return this == PLAIN ? 0 : Double.NEGATIVE_INFINITY;
  }

  public double one() {
    return this == PLAIN ? 1 : 0;
  }

  public double times(double a, double b) {
    return this == PLAIN ? a * b : a + b;
  }

  /** The cost of one run of tasks and then another: {@code first + selectivity * second}. */
  public double then(double first, double selectivity, double second) {
    return this == PLAIN ? first + selectivity * second : logOfSum(first, selectivity + second);
  }

  /** Whether {@code a} is less than {@code b} by more than rounding. */
  public boolean cheaper(double a, double b) {
    return this == PLAIN ? a < b * (1 - PLAIN_TIE) : a < b - LOGARITHMIC_TIE;
  }

  boolean tied(double a, double b) {
    return !cheaper(a, b) && !cheaper(b, a);
  }

  /**
   * A number that sorts as (1 - selectivity) / cost does and has its sign. What drops no row has
   * rank 0 even if it is free; otherwise a free task has an infinite rank.
   */
  public double rank(double cost, double selectivity) {
    if (selectivity == one()) {
      return 0;
    }
    return this == PLAIN ? (1 - selectivity) / cost : rankOfLogarithms(cost, selectivity);
  }

  private static double rankOfLogarithms(double cost, double selectivity) {
    double change = Math.max(selectivity, 0) + Math.log(-Math.expm1(-Math.abs(selectivity)));
    double size = change - cost;
    return Math.copySign(size > 0 ? 1 + size : 1 / (1 - size), -selectivity);
  }

  private static double logOfSum(double a, double b) {
    double larger = Math.max(a, b);
    double smaller = Math.min(a, b);
    return smaller == Double.NEGATIVE_INFINITY
        ? larger
        : larger + Math.log1p(Math.exp(smaller - larger));
  }
}
