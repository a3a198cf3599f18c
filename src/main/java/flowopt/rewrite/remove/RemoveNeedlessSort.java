package flowopt.rewrite.remove;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.Collections;
import java.util.List;

/** Removes a sort whose rows are in its order already, or whose order nothing sees. */
public final class RemoveNeedlessSort implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step sort) {
    Analysis analysis = plan.analysis();
    if (!isPlain(analysis, sort)) {
      return Collections.emptyList();
    }
    boolean repeated = startsWith(analysis.input(sort).sortedBy(), analysis.facts(sort).sortKeys());
    if (!repeated
        && (analysis.demand().orderAfter(sort) != RowOrder.UNSEEN
            || Unused.isShown(analysis, sort))) {
      return Collections.emptyList();
    }
    String why =
        repeated
            ? "its rows are in that order already"
            : "no later step sees the order of its rows";
    return Collections.singletonList(
        new Rewiring(plan)
            .bypass(sort)
            .because(sort, sort + " is removed", why, Collections.emptyList())
            .attempt(sort, "be removed, although its order is not needed"));
  }

  /** Whether the step is a movable sort that drops no row. */
  public static boolean isPlain(Analysis analysis, Step step) {
    StepFacts facts = analysis.facts(step);
    return facts.sorts() && !facts.drops() && analysis.chainOf(step).isPresent();
  }

  private static boolean startsWith(List<Column> order, List<Column> keys) {
    return order.size() >= keys.size() && order.subList(0, keys.size()).equals(keys);
  }
}
