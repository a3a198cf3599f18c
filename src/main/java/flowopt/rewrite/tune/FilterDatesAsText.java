package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Conjunction;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Rate;
import flowopt.profile.cost.Test;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Puts a test of the text ahead of a step that parses dates for a filter. Parsing is dear and can
 * fail, which holds the filter back. The test is cheap, cannot fail, and drops only rows that the
 * filter, which stays, would drop too.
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
    Conjunction terms = Conjunction.of(analysis, filter).orElse(null);
    if (chain == null || terms == null || chain.isTight()) {
      return Collections.emptyList();
    }
    List<Task> earlier = chain.tasks().subList(0, chain.steps().indexOf(filter));
    for (Read read : analysis.facts(filter).reads()) {
      Column date = read.column();
      Optional<Rewiring> edits =
          ParsedDate.of(earlier, date.value())
              .filter(parsed -> date.type() == FieldType.DATE && canSkip(analysis, earlier, parsed))
              .flatMap(parsed -> rewrite(plan, chain, filter, terms.terms(), date, parsed));
      if (edits.isPresent()) {
        return edits.get().attempt();
      }
    }
    return Collections.emptyList();
  }

  /** Whether no step from the parser to the filter depends on the rows that the filter drops. */
  private static boolean canSkip(Analysis analysis, List<Task> earlier, ParsedDate date) {
    return earlier.subList(earlier.indexOf(date.parser), earlier.size()).stream()
        .allMatch(
            task ->
                task.facts().worksRowByRow()
                    && !task.in().sharesArrays()
                    && !analysis.marks().isOrdered(task.step().name()));
  }

  private static Optional<Rewiring> rewrite(
      Plan plan, Chain chain, Step filter, List<Element> terms, Column date, ParsedDate parsed) {
    Rate rate = plan.forecast().rate(filter);
    DayRange days = new DayRange();
    List<Test> taken = new ArrayList<>();
    List<Test> left = new ArrayList<>(rate.tests());
    for (int i = 0; i < terms.size() && terms.size() == left.size(); i++) {
      if (left.get(i).drops() && days.add(terms.get(i), date.name())) {
        taken.add(left.get(i));
        left.set(i, left.get(i).alreadyMade());
      }
    }
    if (taken.isEmpty() || plan.analysis().marks().isOrdered(filter.name())) {
      return Optional.empty();
    }
    Rewiring edits = new Rewiring(plan);
    Step guard =
        Conjunction.javaFilter(edits.freeName(filter.name() + " (as text)"), days.test(parsed));
    StepFacts facts = chain.place(guard, parsed.parser.in(), guard).facts();
    // Kettle binds every field whose name occurs in the expression.
    if (facts.fixedReason().isPresent()
        || facts.throwReason().isPresent()
        || !facts.reads().stream().allMatch(read -> read.column().equals(parsed.text))) {
      return Optional.empty();
    }
    List<Step> order = new ArrayList<>(chain.steps());
    order.add(order.indexOf(parsed.parser.step()), guard);
    return Optional.of(
        edits
            .put(filter, rate.with(left))
            .put(guard, Costs.ofGuard(rate, guard, taken))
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
                    "a row that it drops can no longer fail " + parsed.parser)));
  }
}
