package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Conjunction;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Test;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.adaptive.AdaptiveFilter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Replaces a run of Filter rows steps by one Adaptive filter. The result needs the plugin. */
public final class FuseAdaptively implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step first) {
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(first).orElse(null);
    if (chain == null) {
      return Collections.emptyList();
    }
    List<Step> run = new ArrayList<>();
    List<Element> terms = new ArrayList<>();
    List<Test> tests = new ArrayList<>();
    for (Step step : chain.steps().subList(chain.steps().indexOf(first), chain.steps().size())) {
      List<Element> own =
          Conjunction.of(analysis, step).map(Conjunction::terms).orElse(Collections.emptyList());
      if (own.isEmpty()
          || terms.size() + own.size() > AdaptiveFilter.MAX_CONDITIONS
          || !analysis.facts(step).worksRowByRow()
          || (run.isEmpty()
                  ? Rewiring.irremovable(analysis, step)
                  : FuseFilters.objection(analysis, first, step))
              .isPresent()) {
        break;
      }
      run.add(step);
      terms.addAll(own);
      tests.addAll(plan.forecast().rate(step).tests());
    }
    if (run.isEmpty() || tests.size() != terms.size()) {
      return Collections.emptyList();
    }
    Step adaptive = inPlaceOf(first, terms);
    String others =
        run.size() > 1
            ? " that also does the work of " + Move.list(run.subList(1, run.size()))
            : "";
    return new Rewiring(plan)
        .put(adaptive, Costs.ofAdaptive(plan.forecast().rate(first).with(tests), terms), first)
        .replace(run, Collections.singletonList(adaptive))
        .because(
            first,
            first + " is now an Adaptive filter" + others,
            "it passes the same rows in whatever order it tests them",
            caveats(terms))
        .attempt();
  }

  private static Step inPlaceOf(Step filter, List<Element> terms) {
    Step adaptive = AdaptiveFilter.create(filter.name(), terms).at(filter.x(), filter.y());
    String description = filter.xml().text("description");
    return description.isEmpty()
        ? adaptive
        : new Step(adaptive.xml().with("description", description));
  }

  private static List<String> caveats(List<Element> terms) {
    List<String> caveats = new ArrayList<>();
    caveats.add("the flow now needs the flowopt plugin wherever it runs");
    if (terms.stream().skip(1).anyMatch(FuseAdaptively::holdsExpression)) {
      caveats.add(
          "a regular expression can now meet rows that an earlier condition drops,"
              + " so it must not take very long on them");
    }
    return caveats;
  }

  private static boolean holdsExpression(Element condition) {
    return condition.text("function").trim().equalsIgnoreCase("REGEXP")
        || condition.all("conditions/condition").stream().anyMatch(FuseAdaptively::holdsExpression);
  }
}
