package flowopt.ordering.search;

import flowopt.ordering.Problem;

/** Moves short runs of neighbouring tasks downstream, for as long as that serves a goal. */
public final class RunMoves {
  public enum Goal {
    LOWER_COST,
    /** At the same cost, bring forward a task that the user had earlier. */
    USER_ORDER
  }

  private static final int LONGEST_RUN = 5;

  private RunMoves() {}

  /** Changes the order in place. */
  public static void apply(Goal goal, Problem problem, int[] order, Deadline deadline) {
    boolean moved = true;
    while (moved) {
      moved = false;
      for (int length = 1; length <= LONGEST_RUN; length++) {
        for (int from = 0; from + length < order.length; from++) {
          if (deadline.passedAfter(order.length - from)) {
            return;
          }
          if (goal == Goal.LOWER_COST || order[from + length] < order[from]) {
            moved |= move(goal, problem, order, from, from + length);
          }
        }
      }
    }
  }

  /** Moves the run {@code [from, to)} to the nearest place that serves the goal. */
  private static boolean move(Goal goal, Problem problem, int[] order, int from, int to) {
    if (isHeldBy(order[to], problem, order, from, to)) {
      return false;
    }
    Tasks tasks = problem.tasks();
    Scale scale = tasks.scale;
    double runCost = scale.zero();
    double runRows = scale.one();
    for (int i = to - 1; i >= from; i--) {
      runCost = tasks.before(order[i], runCost);
      runRows = scale.times(runRows, tasks.selectivity[order[i]]);
    }
    double passedCost = scale.zero();
    double passedRows = scale.one();
    int end = to;
    do {
      int task = order[end++];
      passedCost = scale.then(passedCost, passedRows, tasks.cost[task]);
      passedRows = scale.times(passedRows, tasks.selectivity[task]);
      double now = scale.then(runCost, runRows, passedCost);
      double moved = scale.then(passedCost, passedRows, runCost);
      if (goal == Goal.LOWER_COST ? scale.cheaper(moved, now) : scale.tied(moved, now)) {
        Orders.exchange(order, from, to, end);
        return true;
      }
    } while (end < order.length && !isHeldBy(order[end], problem, order, from, to));
    return false;
  }

  private static boolean isHeldBy(int task, Problem problem, int[] order, int from, int to) {
    for (int i = from; i < to; i++) {
      if (problem.precedence().requires(order[i], task)) {
        return true;
      }
    }
    return false;
  }
}
