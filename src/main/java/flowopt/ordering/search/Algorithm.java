package flowopt.ordering.search;

import flowopt.ordering.Limit;
import flowopt.ordering.Optimizer;
import flowopt.ordering.Problem;
import flowopt.ordering.Solution;

/** What all optimizers share: the clock, the rule for ties, and when an order counts as proven. */
public abstract class Algorithm implements Optimizer {
  /** What a search that ran to its end has shown. */
  public enum Kind {
    EXACT,
    HEURISTIC
  }

  private final String name;
  private final Kind kind;

  public Algorithm(String name, Kind kind) {
    this.name = name;
    this.kind = kind;
  }

  /** Returns a legal order, even if the deadline passes. */
  public abstract int[] search(Problem problem, Deadline deadline);

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final Solution solve(Problem problem, Limit limit) {
    Deadline deadline = limit.start();
    int[] order = search(problem, deadline);
    boolean stopped = deadline.passed();
    order = Ties.settle(problem, order, deadline);
    return new Solution(order, problem.costOf(order), kind == Kind.EXACT && !stopped, stopped);
  }
}
