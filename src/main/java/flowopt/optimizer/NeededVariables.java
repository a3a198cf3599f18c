package flowopt.optimizer;

import flowopt.analysis.Analysis;
import flowopt.analysis.equivalence.Equivalence;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the variables whose values a plan is only safe with. An analysis reads many more, such as a
 * watermark in a query. A variable is not needed if the plan passes the equivalence check with that
 * variable unknown, and touches no step that would then be held in place.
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
    Analysis before = without(names, original);
    for (Step step : before.steps()) {
      boolean newlyHeld =
          before.placement().hold(step).isPresent()
              && !original.analysis().placement().hold(step).isPresent();
      if (newlyHeld && !staysPut(step, original.flow(), best.flow())) {
        return false;
      }
    }
    return !new Equivalence(before, original.forecast()::rowsAtMost)
        .objectionTo(without(names, best))
        .isPresent();
  }

  private static boolean staysPut(Step step, Flow before, Flow after) {
    return after
            .find(step.name())
            .filter(now -> now.xml().toString().equals(step.xml().toString()))
            .isPresent()
        && before.inputs(step).toString().equals(after.inputs(step).toString())
        && before.outputs(step).toString().equals(after.outputs(step).toString());
  }

  private static Analysis without(Set<String> names, Plan plan) {
    return Analysis.of(plan.flow(), plan.analysis().knowledge().unsettling(names));
  }
}
