package flowopt.ordering;

import java.util.BitSet;

/**
 * Costs that need not be linear: a task's cost may depend on which tasks ran, but not their order.
 */
@FunctionalInterface
public interface SetCosts {
  /**
   * The cost of running {@code next} after exactly the tasks in {@code done}, which must not be
   * changed. It is never negative; infinity rules the move out.
   */
  double cost(BitSet done, int next);
}
