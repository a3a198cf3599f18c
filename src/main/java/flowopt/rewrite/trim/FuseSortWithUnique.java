package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.HeldKeys;
import flowopt.analysis.Hold;
import flowopt.ktr.Step;
import flowopt.profile.cost.Rate;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.Column;
import flowopt.steps.Shape.Trait;
import flowopt.steps.StepFacts;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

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
    Rewiring edits = new Rewiring(plan);
    return (analysis.facts(unique).changesFields() ? edits.reliesOnTheRest() : edits)
        .carry(Fact.IDENTICAL_DUPLICATES, unique, sort)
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
    if (unique.xml().flag("count_rows") || unique.xml().flag("reject_duplicate_row")) {
      return Hold.because("it counts or redirects duplicates");
    }
    List<Column> sortKeys = analysis.facts(sort).sortKeys();
    if (!namesOf(facts.keys()).equals(namesOf(sortKeys))) {
      return Hold.because("their keys differ");
    }
    // That fact would come to cover which of the duplicates is kept.
    if (analysis.marks().constrains(sort.name())
        || analysis.marks().holds(sort.name(), Fact.ORDER_DOES_NOT_MATTER)) {
      return Hold.because(sort + " is marked");
    }
    if (!HeldKeys.writersAfter(analysis, unique).isEmpty()) {
      return Hold.because("a later step may change a key while the sort still compares with it");
    }
    Optional<Hold> hold = Rewiring.irremovable(analysis, unique);
    return hold.isPresent() || !facts.changesFields() ? hold : overCase(analysis, sort, unique);
  }

  private static Set<String> namesOf(List<Column> keys) {
    return keys.stream().map(Column::key).collect(Collectors.toSet());
  }

  /** By Spoon's defaults the sort ignores case, and Unique rows does not. */
  private static Optional<Hold> overCase(Analysis analysis, Step sort, Step unique) {
    String reason = "it treats case otherwise than the sort";
    if (!Traces.areUnseen(analysis, unique)) {
      return Hold.because(reason + ", which a later step can see");
    }
    for (Step step : Arrays.asList(sort, unique)) {
      StepFacts facts = analysis.facts(step);
      boolean lenient =
          (facts.sorts() ? facts.sortKeys() : facts.keys())
              .stream()
                  .anyMatch(
                      key ->
                          key.shape().has(Trait.IGNORES_CASE) || key.shape().has(Trait.COLLATED));
      if (lenient && !analysis.marks().holds(step.name(), Fact.EXACT_KEYS)) {
        return Hold.unless(step, Fact.EXACT_KEYS, reason);
      }
    }
    return Optional.empty();
  }
}
