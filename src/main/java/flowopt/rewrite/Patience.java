package flowopt.rewrite;

import java.util.HashMap;
import java.util.Map;

/**
 * How many more checks one search may take. A check reads the whole flow, so without a bound a
 * large flow would take quadratic time: a rule may be refused all over it, or a filter creep
 * through it.
 */
public final class Patience {
  /** For each rule, so that one which is refused everywhere leaves the others their turn. */
  private static final int STEPS_TO_CHECK_IN_VAIN = 12_000;

  private static final int STEPS_TO_CHECK_WITH_GAIN = 36_000;
  private static final int MIN_CHECKS = 4;

  private final int vainChecks;
  private final Map<Class<?>, Integer> wasted = new HashMap<>();
  private int gainsLeft;

  Patience(Plan plan) {
    vainChecks = vainChecksFor(plan);
    gainsLeft = checks(STEPS_TO_CHECK_WITH_GAIN, plan);
  }

  /** The number of refusals that one rule, or one search for reasons, is worth in this flow. */
  public static int vainChecksFor(Plan plan) {
    return checks(STEPS_TO_CHECK_IN_VAIN, plan);
  }

  private static int checks(int steps, Plan plan) {
    return Math.max(MIN_CHECKS, steps / Math.max(1, plan.flow().steps().size()));
  }

  public boolean isLeftFor(Class<?> rule) {
    return gainsLeft > 0 && wasted.getOrDefault(rule, 0) < vainChecks;
  }

  public void waste(Class<?> rule) {
    wasted.merge(rule, 1, Integer::sum);
  }

  /** Counts a check that led to a better plan, and returns that plan. */
  Plan gain(Plan better) {
    gainsLeft--;
    return better;
  }
}
