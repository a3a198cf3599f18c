package flowopt.rewrite.remove;

import flowopt.analysis.Chain;
import flowopt.ktr.Step;
import flowopt.profile.cost.Test;
import flowopt.rewrite.Plan;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Filter rows steps that follow each other in a chain, with all their terms. */
final class FilterRun {
  final List<Step> steps = new ArrayList<>();
  final List<Conjunction.Term> terms = new ArrayList<>();
  final List<Test> tests = new ArrayList<>();

  private FilterRun() {}

  /** The longest run from the step on, and then the shortest that has so many steps. */
  static List<FilterRun> from(Plan plan, Step first, int fewestSteps, int mostTerms) {
    FilterRun longest = upTo(plan, first, Integer.MAX_VALUE, mostTerms);
    List<FilterRun> runs = new ArrayList<>();
    if (longest.steps.size() >= fewestSteps) {
      runs.add(longest);
    }
    if (longest.steps.size() > fewestSteps) {
      runs.add(upTo(plan, first, fewestSteps, mostTerms));
    }
    return runs;
  }

  private static FilterRun upTo(Plan plan, Step first, int mostSteps, int mostTerms) {
    FilterRun run = new FilterRun();
    List<Step> chain =
        plan.analysis().chainOf(first).map(Chain::steps).orElse(Collections.emptyList());
    for (Step step : chain.subList(Math.max(0, chain.indexOf(first)), chain.size())) {
      List<Conjunction.Term> own =
          plan.analysis()
              .conjunctionOf(step)
              .map(Conjunction::terms)
              .orElse(Collections.emptyList());
      if (own.isEmpty()
          || run.steps.size() == mostSteps
          || run.terms.size() + own.size() > mostTerms) {
        break;
      }
      run.steps.add(step);
      run.terms.addAll(own);
      run.tests.addAll(plan.forecast().rate(step).tests());
    }
    return run;
  }

  /** All steps but the first. */
  List<Step> followers() {
    return steps.subList(1, steps.size());
  }
}
