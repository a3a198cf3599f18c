package flowopt.optimizer;

import flowopt.analysis.Analysis;
import flowopt.analysis.equivalence.Equivalence;
import flowopt.rewrite.Plan;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the variables whose values a plan is only safe with. An analysis reads many more, such as a
 * watermark in a query. A variable is not needed if the plan passes the equivalence check with that
 * variable unknown.
 */
final class NeededVariables {
  private NeededVariables() {}

  static Set<String> of(Plan original, Plan best) {
    Set<String> read = new TreeSet<>(original.analysis().knowledge().variables().reliedOn());
    if (read.isEmpty() || isSafeWithout(read, original, best)) {
      return Collections.emptySet();
    }
    Set<String> needless = new HashSet<>();
    for (String name : read) {
      needless.add(name);
      if (needless.equals(read) || !isSafeWithout(needless, original, best)) {
        needless.remove(name);
      }
    }
    read.removeAll(needless);
    return read;
  }

  private static boolean isSafeWithout(Set<String> names, Plan original, Plan best) {
    return !new Equivalence(without(names, original), original.forecast()::rowsAtMost)
        .objectionTo(without(names, best))
        .isPresent();
  }

  private static Analysis without(Set<String> names, Plan plan) {
    return Analysis.of(plan.flow(), plan.analysis().knowledge().unsettling(names));
  }
}
