package flowopt.ordering;

/** One way to order tasks. Implementations hold no state, so threads may share them. */
public interface Optimizer {
  /** The name that users choose it by. */
  String name();

  /**
   * Returns a legal order; at the limit, the best one known by then.
   *
   * @throws RefusalException if this algorithm does not apply to the problem
   */
  Solution solve(Problem problem, Limit limit);
}
