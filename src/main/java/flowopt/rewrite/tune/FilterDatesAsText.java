package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Rate;
import flowopt.profile.cost.Test;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Days;
import flowopt.steps.Logic;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import flowopt.steps.catalog.NewSteps;
import flowopt.steps.field.Value;
import flowopt.steps.java.DayGuard;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Tests a date's text ahead of the step that parses it. That step is dear and can fail, so it holds
 * the filter back. The test is cheap, cannot fail, and is free to move up. The filter stays, for
 * odd spellings.
 */
final class FilterDatesAsText extends Tuning {
  @Override
  public String label() {
    return "dates tested as text before they are parsed";
  }

  /** The test may pass any step that the filter could not. */
  @Override
  double reach(Plan plan, Step step) {
    return 1 - plan.forecast().rowsOut(step) / Math.max(1, plan.forecast().input(step).rows());
  }

  @Override
  public List<Attempt> at(Plan plan, Step filter) {
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(filter).orElse(null);
    List<Conjunction.Term> terms =
        analysis.conjunctionOf(filter).map(Conjunction::terms).orElse(Collections.emptyList());
    List<Attempt> attempts = new ArrayList<>();
    if (chain != null && terms.size() == plan.forecast().rate(filter).tests().size()) {
      analysis.facts(filter).reads().stream()
          .map(Read::value)
          .distinct()
          .forEach(
              date ->
                  ParsedDate.of(chain.tasks(), date)
                      .flatMap(parsed -> rewrite(plan, chain, filter, terms, date, parsed))
                      .ifPresent(attempts::add));
    }
    return attempts;
  }

  private static Optional<Attempt> rewrite(
      Plan plan,
      Chain chain,
      Step filter,
      List<Conjunction.Term> terms,
      Value date,
      ParsedDate parsed) {
    Rate rate = plan.forecast().rate(filter);
    List<Test> taken = new ArrayList<>();
    List<Test> left = new ArrayList<>(rate.tests());
    Days days = Days.ALL;
    for (int i = 0; i < terms.size(); i++) {
      Step alone = Conjunction.filter(filter.name(), terms.subList(i, i + 1));
      StepFacts term = chain.place(alone, plan.analysis().input(filter), filter).facts();
      Days passed =
          term.logic().flatMap(Logic::dayRole).map(role -> role.days(true)).orElse(Days.ALL);
      if (left.get(i).drops() && !passed.covers(Days.ALL) && term.mentioned().contains(date)) {
        days = days.and(passed);
        taken.add(left.set(i, left.get(i).alreadyMade()));
      }
    }
    return DayGuard.code(parsed.text.name(), parsed.spelling, days)
        .map(
            code -> {
              Rewiring edits = new Rewiring(plan);
              Step guard = NewSteps.javaFilter(edits.freeName("Filter date text"), code);
              List<Step> order = new ArrayList<>(chain.steps());
              order.add(order.indexOf(parsed.parser), guard);
              return edits
                  .put(guard, Costs.ofGuard(rate, guard, taken))
                  .put(filter, rate.with(left))
                  .lay(chain, order)
                  .because(
                      guard,
                      guard
                          + " drops rows by the text of "
                          + parsed.text
                          + ", before "
                          + parsed.parser
                          + " parses it",
                      "it drops only what plainly spells a day that " + filter + " would drop",
                      Collections.singletonList(
                          "a row that it drops can no longer fail " + parsed.parser))
                  .attempt(filter, "test the text of " + parsed.text + " first");
            });
  }
}
