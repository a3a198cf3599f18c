package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.analysis.Hold;
import flowopt.ktr.Step;
import flowopt.profile.cost.Rate;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** Lets a sort drop the duplicates that the Unique rows right behind it would drop. */
final class FuseSortWithUnique implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step unique) {
    Analysis analysis = plan.analysis();
    Step sort = unique.is("Unique") ? analysis.previousInChain(unique).orElse(null) : null;
    if (sort == null || !analysis.facts(sort).sorts() || analysis.facts(sort).drops()) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = objection(analysis, sort, unique);
    if (hold.isPresent()) {
      return Attempt.refusal(unique, "be fused with " + sort, hold.get());
    }
    Rate rate = plan.forecast().rate(sort).with(plan.forecast().rate(unique).tests());
    return new Rewiring(plan)
        .put(new Step(sort.xml().with("unique_rows", "Y")), rate, sort)
        .bypass(unique)
        .because(
            sort,
            sort + " now drops duplicates itself, and " + unique + " is removed",
            "both have the same keys",
            Collections.emptyList())
        .attempt();
  }

  private static Optional<Hold> objection(Analysis analysis, Step sort, Step unique) {
    StepFacts facts = analysis.facts(unique);
    if (facts.changesFields() || unique.xml().flag("reject_duplicate_row")) {
      return Hold.because(
          "it counts or redirects duplicates, or treats case otherwise than the sort");
    }
    if (!new HashSet<>(facts.keys()).equals(new HashSet<>(analysis.facts(sort).sortKeys()))) {
      return Hold.because("their keys differ");
    }
    return analysis.marks().mentions(sort.name())
        ? Hold.because(sort + " is marked")
        : Rewiring.irremovable(analysis, unique);
  }
}
