package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Conjunction;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Test;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Joins neighbouring Filter rows into one, which saves handing rows from one to the other. */
public final class FuseFilters implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step second) {
    Analysis analysis = plan.analysis();
    Step first = second.is("FilterRows") ? analysis.previousInChain(second).orElse(null) : null;
    Conjunction kept = first == null ? null : Conjunction.of(analysis, first).orElse(null);
    Conjunction added = Conjunction.of(analysis, second).orElse(null);
    if (first == null || kept == null || added == null) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = objection(analysis, first, second);
    if (hold.isPresent()) {
      return Attempt.refusal(second, "be fused with " + first, hold.get());
    }
    List<Step> run = runFrom(analysis, first, second);
    List<Element> terms = new ArrayList<>(kept.terms());
    List<Test> tests = new ArrayList<>(plan.forecast().rate(first).tests());
    for (Step filter : run) {
      terms.addAll(Conjunction.of(analysis, filter).get().terms());
      tests.addAll(plan.forecast().rate(filter).tests());
    }
    return new Rewiring(plan)
        .put(kept.keeping(terms), plan.forecast().rate(first).with(tests), first)
        .replace(run, Collections.emptyList())
        .because(
            first,
            first
                + " now also does the work of "
                + Move.list(run)
                + ", and takes "
                + (run.size() > 1 ? "their" : "its")
                + " place",
            "Kettle tests the terms in the same order and stops at the same one",
            Collections.emptyList())
        .attempt();
  }

  /**
   * The filter and those right behind it that can go too. One that fans out is fused on its own.
   */
  private static List<Step> runFrom(Analysis analysis, Step first, Step filter) {
    Chain chain = analysis.chainOf(filter).get();
    List<Step> run = new ArrayList<>(Collections.singletonList(filter));
    for (Step next :
        chain.steps().subList(chain.steps().indexOf(filter) + 1, chain.steps().size())) {
      if (!Conjunction.of(analysis, next).isPresent()
          || objection(analysis, next).isPresent()
          || !sharesItsFacts(analysis, first, next)
          || (next.equals(chain.last()) && chain.fansOut())) {
        break;
      }
      run.add(next);
    }
    return run;
  }

  /** What was asserted of the first filter would come to cover the other's terms too. */
  private static boolean sharesItsFacts(Analysis analysis, Step first, Step other) {
    return analysis.marks().about(first.name()).stream()
        .allMatch(assertion -> analysis.marks().holds(other.name(), assertion.fact()));
  }

  /** Why the heir cannot take over the terms of the other filter. */
  public static Optional<Hold> objection(Analysis analysis, Step heir, Step filter) {
    return analysis.marks().constrains(heir.name()) || !sharesItsFacts(analysis, heir, filter)
        ? Hold.because(heir + " is marked")
        : objection(analysis, filter);
  }

  /** Why a filter cannot become part of another. */
  public static Optional<Hold> objection(Analysis analysis, Step filter) {
    StepFacts facts = analysis.facts(filter);
    // Filter rows looks for all its fields at the first row, whether it tests them or not.
    if (facts.reads().stream().anyMatch(read -> !facts.input().lists(read.column().name()))) {
      return Hold.because("it is not known that its fields exist; a profile would show them");
    }
    if (facts.reads().stream().anyMatch(read -> !read.tag().isPresent())) {
      return Hold.because("it names a field by a variable, and so fails once a row reaches it");
    }
    return Rewiring.irremovable(analysis, filter);
  }
}
