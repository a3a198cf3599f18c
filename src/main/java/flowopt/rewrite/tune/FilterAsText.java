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
import flowopt.rewrite.trim.FuseFilters;
import flowopt.steps.Column;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Puts a test of the text ahead of a step that makes a filter's field from it. That step is dear,
 * and holds the filter back. The test is cheap, cannot fail, and is free to move up.
 */
abstract class FilterAsText extends Tuning {
  /** Empty unless one of the earlier tasks made the column from text in a way that is known. */
  abstract Optional<TextGuard> testFor(Analysis analysis, List<Task> earlier, Column column);

  /** The test may pass any step that the filter could not. */
  @Override
  final double reach(Plan plan, Step step) {
    return 1 - plan.forecast().rowsOut(step) / Math.max(1, plan.forecast().input(step).rows());
  }

  @Override
  public final List<Attempt> at(Plan plan, Step filter) {
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(filter).orElse(null);
    Conjunction terms = Conjunction.of(analysis, filter).orElse(null);
    List<Attempt> refusals = new ArrayList<>();
    if (chain == null
        || terms == null
        || chain.isTight()
        || terms.terms().size() != plan.forecast().rate(filter).tests().size()
        || analysis.marks().isOrdered(filter.name())) {
      return refusals;
    }
    List<Task> earlier = chain.tasks().subList(0, chain.steps().indexOf(filter));
    for (Read read : analysis.facts(filter).reads()) {
      TextGuard test = testFor(analysis, earlier, read.column()).orElse(null);
      if (test != null && canSkip(analysis, earlier, test.maker())) {
        Optional<Rewiring> edits = rewrite(plan, chain, filter, terms, test);
        if (edits.isPresent()) {
          return edits.get().attempt();
        }
        String wish = "test the text of " + test.text();
        test.hold().ifPresent(hold -> refusals.add(Attempt.refused(filter.name(), wish, hold)));
      }
    }
    return refusals;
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
      Plan plan, Chain chain, Step filter, Conjunction conjunction, TextGuard test) {
    Rate rate = plan.forecast().rate(filter);
    boolean mayShrink = !FuseFilters.objection(plan.analysis(), filter).isPresent();
    List<Test> taken = new ArrayList<>();
    List<Test> left = new ArrayList<>();
    List<Element> kept = new ArrayList<>();
    for (int i = 0; i < rate.tests().size(); i++) {
      Test old = rate.tests().get(i);
      Element term = conjunction.terms().get(i);
      TextGuard.Cover cover = old.drops() ? test.add(term) : TextGuard.Cover.NONE;
      if (cover != TextGuard.Cover.NONE) {
        taken.add(old);
      }
      if (cover != TextGuard.Cover.WHOLE || !mayShrink) {
        kept.add(term);
        left.add(cover == TextGuard.Cover.NONE ? old : old.alreadyMade());
      }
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
    if (kept.isEmpty()) {
      edits.layWithout(chain, order, filter);
    } else {
      edits.put(conjunction.keeping(kept), rate.with(left)).lay(chain, order);
    }
    return Optional.of(
        edits.because(
            guard,
            guard
                + " drops rows by the text of "
                + test.text()
                + ", before "
                + test.maker()
                + " parses it"
                + (kept.isEmpty() ? ", and " + filter + " is removed" : ""),
            "it drops only " + test.drops() + " that " + filter + " would drop",
            Collections.singletonList("a row that it drops can no longer fail " + test.maker())));
  }
}
