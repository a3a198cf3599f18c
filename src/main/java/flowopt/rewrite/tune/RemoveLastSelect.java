package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Hold;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Removes a Select values that only picks fields for a target which names its fields itself. */
final class RemoveLastSelect extends Tuning {
  @Override
  public String label() {
    return "no Select values ahead of targets that name their fields";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step select) {
    Analysis analysis = plan.analysis();
    List<Hop> outputs = analysis.flow().outputs(select);
    if (!onlyPicks(analysis, select)
        || outputs.size() != 1
        || analysis.demand().seesLayout(outputs)
        || !ignoresTheRest(analysis, outputs.get(0).to(), analysis.facts(select))) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = Rewiring.irremovable(analysis, select);
    if (hold.isPresent()) {
      return Attempt.refusal(select, "be removed, although it only picks fields", hold.get());
    }
    return new Rewiring(plan)
        .reliesOnTheRest()
        .bypass(select)
        .because(
            select,
            select + " is removed",
            outputs.get(0).to() + " takes the same fields by name",
            Collections.emptyList())
        .attempt();
  }

  private static boolean onlyPicks(Analysis analysis, Step step) {
    StepFacts facts = analysis.facts(step);
    return step.is("SelectValues")
        && analysis.chainOf(step).isPresent()
        && analysis.flow().inputs(step).size() == 1
        && step.xml().all("fields/meta").isEmpty()
        && !facts.input().isOpen()
        && !facts.input().hasDuplicateNames()
        && facts.input().columns().containsAll(facts.output().columns());
  }

  private static boolean ignoresTheRest(Analysis analysis, Step target, StepFacts select) {
    StepFacts facts = analysis.facts(target);
    List<Column> rest = new ArrayList<>(select.input().columns());
    rest.removeAll(select.output().columns());
    return analysis.isTarget(target)
        && facts.isUnderstood()
        && analysis.flow().outputs(target).isEmpty()
        && analysis.flow().inputs(target).size() == 1
        && rest.stream().noneMatch(column -> facts.isSensitiveTo(column.name()));
  }
}
