package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Commutation;
import flowopt.analysis.Conjunction;
import flowopt.analysis.Hold;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Rate;
import flowopt.profile.cost.Test;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.trim.FuseFilters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Hands a filter's terms to the next filter of its chain, where it drops too few rows to pay for a
 * step of its own. The steps between them then get those rows too.
 */
final class DelayFilter extends Tuning {
  @Override
  public String label() {
    return "weak filters fused with later ones";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step weak) {
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(weak).orElse(null);
    Conjunction first = Conjunction.of(analysis, weak).orElse(null);
    if (chain == null || first == null) {
      return Collections.emptyList();
    }
    List<Task> tasks = chain.tasks();
    int from = chain.steps().indexOf(weak);
    int to = from + 1;
    while (to < tasks.size() - 1 && tasks.get(to).onlyAddsFields()) {
      to++;
    }
    Step later = to < tasks.size() ? tasks.get(to).step() : weak;
    Conjunction second = Conjunction.of(analysis, later).orElse(null);
    if (to == from + 1 || second == null) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = FuseFilters.objection(analysis, later, weak);
    hold = hold.isPresent() ? hold : FuseFilters.objection(analysis, later);
    Commutation commutation =
        new Commutation(chain, tasks, analysis.marks(), plan.forecast()::rowsAtMost);
    for (int passed = from + 1; passed < to && !hold.isPresent(); passed++) {
      hold = commutation.hold(from, passed);
    }
    if (hold.isPresent()) {
      // A refusal would ask for facts, although delaying a filter mostly does not pay.
      return Collections.emptyList();
    }
    Rewiring edits = fuse(plan, weak, first, later, second);
    return edits.apply().forecast().work() < plan.forecast().work()
        ? edits.attempt()
        : Collections.emptyList();
  }

  private static Rewiring fuse(
      Plan plan, Step weak, Conjunction first, Step later, Conjunction second) {
    List<Element> terms = new ArrayList<>(first.terms());
    terms.addAll(second.terms());
    Rate rate = plan.forecast().rate(later);
    List<Test> tests = new ArrayList<>(plan.forecast().rate(weak).tests());
    tests.addAll(rate.tests());
    return new Rewiring(plan)
        .put(second.keeping(terms), rate.with(tests), later)
        .bypass(weak)
        .because(
            later,
            later + " now also does the work of " + weak + ", which is removed",
            "the steps between them only add fields, and cannot fail",
            Collections.emptyList());
  }
}
