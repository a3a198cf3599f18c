package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Conjunction;
import flowopt.analysis.Task;
import flowopt.analysis.Topology;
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
 * Tests a date's text ahead of the step that parses it. That step is dear, and holds the filter
 * back. The test is cheap, cannot fail, and is free to move up. The filter stays, for odd
 * spellings.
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
    if (chain == null
        || terms == null
        || chain.isTight()
        || terms.terms().size() != plan.forecast().rate(filter).tests().size()
        || analysis.marks().isOrdered(filter.name())) {
      return Collections.emptyList();
    }
    List<Task> earlier = chain.tasks().subList(0, chain.steps().indexOf(filter));
    for (Read read : analysis.facts(filter).reads()) {
      DayRange test = testFor(analysis, earlier, read.column()).orElse(null);
      if (test != null && canSkip(analysis, earlier, test.maker())) {
        Optional<Rewiring> edits = rewrite(plan, chain, filter, terms, test);
        if (edits.isPresent()) {
          return edits.get().attempt();
        }
      }
    }
    return Collections.emptyList();
  }

  /** Empty unless one of the earlier tasks parsed the column from text in a way that is known. */
  private static Optional<DayRange> testFor(Analysis analysis, List<Task> earlier, Column column) {
    return ParsedDate.of(earlier, column.value())
        .filter(parsed -> column.type() == FieldType.DATE)
        .filter(parsed -> !mayBeCut(analysis, parsed))
        .map(parsed -> new DayRange(parsed, column.name()));
  }

  /**
   * A Java filter gets text as it is stored, and the parser as its metadata says. In Kettle 8.1 a
   * text file leaves padding on, so a length that any later step sets cuts.
   */
  private static boolean mayBeCut(Analysis analysis, ParsedDate date) {
    Step origin = analysis.flow().find(date.text.value().stepKey()).orElse(date.parser.step());
    return Topology.upstream(analysis.flow(), origin).stream()
        .anyMatch(step -> step.is("TextFileOutput") || step.is("TextFileOutputLegacy"));
  }

  /** Whether no step from the maker to the filter depends on the rows that the filter drops. */
  private static boolean canSkip(Analysis analysis, List<Task> earlier, Task maker) {
    return earlier.subList(earlier.indexOf(maker), earlier.size()).stream()
        .allMatch(
            task ->
                task.facts().worksRowByRow()
                    && !task.in().sharesArrays()
                    && !analysis.marks().isOrdered(task.step().name()));
  }

  private static Optional<Rewiring> rewrite(
      Plan plan, Chain chain, Step filter, Conjunction conjunction, DayRange test) {
    Rate rate = plan.forecast().rate(filter);
    List<Test> taken = new ArrayList<>();
    List<Test> left = new ArrayList<>();
    for (int i = 0; i < rate.tests().size(); i++) {
      Test old = rate.tests().get(i);
      boolean covered = old.drops() && test.add(conjunction.terms().get(i));
      if (covered) {
        taken.add(old);
      }
      left.add(covered ? old.alreadyMade() : old);
    }
    if (taken.isEmpty()) {
      return Optional.empty();
    }
    Rewiring edits = new Rewiring(plan);
    Step guard = Conjunction.javaFilter(edits.freeName(filter.name() + " (as text)"), test.code());
    StepFacts facts = chain.place(guard, test.maker().in(), guard).facts();
    // Kettle binds every field whose name occurs in the expression.
    if (facts.fixedReason().isPresent()
        || facts.throwReason().isPresent()
        || !facts.reads().stream().allMatch(read -> read.column().equals(test.text()))) {
      return Optional.empty();
    }
    List<Step> order = new ArrayList<>(chain.steps());
    order.add(order.indexOf(test.maker().step()), guard);
    edits.put(guard, Costs.ofGuard(rate, guard, taken));
    edits.put(conjunction.keeping(conjunction.terms()), rate.with(left)).lay(chain, order);
    return Optional.of(
        edits.because(
            guard,
            guard
                + " drops rows by the text of "
                + test.text()
                + ", before "
                + test.maker()
                + " parses it",
            "it drops only what plainly spells a day that " + filter + " would drop",
            Collections.singletonList("a row that it drops can no longer fail " + test.maker())));
  }
}
