package flowopt.ordering.search;

import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import java.util.Arrays;
import java.util.Comparator;

/** Takes back the moves that gain nothing, so that ties keep the user's order. */
final class Ties {
  private Ties() {}

  static int[] settle(Problem problem, int[] order, Deadline deadline) {
    int[] initial = problem.precedence().initialOrder();
    Tasks tasks = problem.tasks();
    if (tasks.scale.tied(tasks.costOf(order), tasks.costOf(initial))) {
      return initial;
    }
    RunMoves.apply(RunMoves.Goal.USER_ORDER, problem, order, deadline);
    for (int i = 0; i < order.length; i++) {
      if (problem.selectivity(order[i]) == 0) {
        return resetFrom(i + 1, order, problem.precedence());
      }
    }
    return order;
  }

  /** Where no rows are left, every order is free. */
  private static int[] resetFrom(int start, int[] order, Precedence precedence) {
    int[] place = new int[order.length];
    Arrays.setAll(place, task -> start + task);
    for (int i = 0; i < start; i++) {
      place[order[i]] = i;
    }
    return precedence.sortForwards(Comparator.comparingInt(task -> place[task]));
  }
}
