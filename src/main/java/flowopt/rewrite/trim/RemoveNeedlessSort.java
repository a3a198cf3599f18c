package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.analysis.Hold;
import flowopt.analysis.RowOrder;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.Column;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Removes a sort whose rows are in its order already, or whose order nothing sees. */
public final class RemoveNeedlessSort implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step sort) {
    Analysis analysis = plan.analysis();
    StepFacts facts = analysis.facts(sort);
    if (!isPlain(analysis, sort) || !Traces.areUnseen(analysis, sort)) {
      return Collections.emptyList();
    }
    boolean repeated = startsWith(analysis.input(sort).sortedBy(), facts.sortKeys());
    if (!repeated
        && (analysis.demand().orderAfter(sort) != RowOrder.UNSEEN
            || Unused.isShown(analysis, sort))) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = indispensable(analysis, sort);
    if (hold.isPresent()) {
      return Attempt.refusal(sort, "be removed, although its order is not needed", hold.get());
    }
    String why =
        repeated
            ? "its rows are in that order already"
            : "no later step sees the order of its rows";
    Rewiring edits =
        repeated && !facts.changesFields()
            ? new Rewiring(plan)
            : new Rewiring(plan).reliesOnTheRest();
    return edits
        .bypass(sort)
        .because(sort, sort + " is removed", why, Collections.emptyList())
        .attempt();
  }

  /** Whether the step is a movable sort that drops no row. */
  public static boolean isPlain(Analysis analysis, Step step) {
    StepFacts facts = analysis.facts(step);
    return facts.sorts() && !facts.drops() && analysis.chainOf(step).isPresent();
  }

  private static boolean startsWith(List<Column> order, List<Column> keys) {
    for (int i = 0; i < keys.size(); i++) {
      if (i >= order.size()
          || !order.get(i).value().equals(keys.get(i).value())
          || !order.get(i).shape().equals(keys.get(i).shape())) {
        return false;
      }
    }
    return true;
  }

  /** A sort also holds back its rows until all have come, and a flow may rely on that. */
  public static Optional<Hold> indispensable(Analysis analysis, Step sort) {
    if (analysis.flow().inputs(sort).stream().anyMatch(analysis.waits()::isOnRing)) {
      return Hold.because(Hold.COULD_HANG);
    }
    for (Step earlier : Topology.upstream(analysis.flow(), sort)) {
      if (analysis.isTarget(earlier) || analysis.placement().tableWriter(earlier).isPresent()) {
        return Hold.because("it lets " + earlier + " finish before later steps start");
      }
    }
    return Rewiring.irremovable(analysis, sort);
  }
}
