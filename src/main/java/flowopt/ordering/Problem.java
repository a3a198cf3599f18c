package flowopt.ordering;

import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Scale;
import flowopt.ordering.search.Tasks;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Tasks 0 to n - 1 in the user's order, each with a cost per input row and a selectivity, and the
 * pairs that constrain them. An order costs the sum of each task's cost times the product of the
 * selectivities before it. Immutable.
 */
public final class Problem {
  /** Keeps the tables of pairs small, and the steps that are not interrupted short. */
  public static final int MAX_TASKS = 2000;

  private final double[] costs;
  private final double[] selectivities;
  private final Precedence precedence;
  private final Tasks tasks;

  private Problem(double[] costs, double[] selectivities, Precedence precedence) {
    this.costs = costs;
    this.selectivities = selectivities;
    this.precedence = precedence;
    this.tasks = Tasks.of(costs, selectivities);
  }

  /**
   * Takes finite numbers, none of them negative.
   *
   * @throws RefusalException beyond {@link #MAX_TASKS}
   */
  public static Problem of(double[] costs, double[] selectivities, Precedence precedence) {
    if (costs.length != precedence.size() || selectivities.length != precedence.size()) {
      throw new IllegalArgumentException("every task needs one cost and one selectivity");
    }
    if (costs.length > MAX_TASKS) {
      throw new RefusalException(
          costs.length + " tasks are more than the limit of " + MAX_TASKS + "; split the problem");
    }
    for (int task = 0; task < costs.length; task++) {
      if (!isAmount(costs[task]) || !isAmount(selectivities[task])) {
        throw new IllegalArgumentException(
            "task " + task + " has cost " + costs[task] + ", selectivity " + selectivities[task]);
      }
    }
    return new Problem(costs.clone(), selectivities.clone(), precedence);
  }

  private static boolean isAmount(double value) {
    return value >= 0 && value < Double.POSITIVE_INFINITY;
  }

  public int size() {
    return costs.length;
  }

  public double cost(int task) {
    return costs[task];
  }

  public double selectivity(int task) {
    return selectivities[task];
  }

  public Precedence precedence() {
    return precedence;
  }

  /** The cost of an order for each input row; infinite if it is too large for a double. */
  public double costOf(int[] order) {
    return tasks.scale == Scale.PLAIN ? tasks.costOf(order) : decimalCostOf(order).doubleValue();
  }

  /** The cost of an order, to 34 digits, however large or small. */
  public BigDecimal decimalCostOf(int[] order) {
    BigDecimal total = BigDecimal.ZERO;
    for (int task : Orders.reversed(order)) {
      total =
          total
              .multiply(BigDecimal.valueOf(selectivities[task]), MathContext.DECIMAL128)
              .add(BigDecimal.valueOf(costs[task]), MathContext.DECIMAL128);
    }
    return total;
  }

  public Tasks tasks() {
    return tasks;
  }
}
