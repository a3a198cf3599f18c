package flowopt.rewrite.remove;

import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.adaptive.AdaptiveFilter;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Replaces a run of Filter rows steps by one Adaptive filter. The result needs the plugin. */
public final class FuseAdaptively implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step first) {
    List<Attempt> attempts = new ArrayList<>();
    for (FilterRun run : FilterRun.from(plan, first, 1, AdaptiveFilter.MAX_CONDITIONS)) {
      if (run.tests.size() == run.terms.size()) {
        Step adaptive = AdaptiveFilter.inPlaceOf(first, run.terms);
        String others =
            run.steps.size() > 1 ? " that also does the work of " + Move.list(run.followers()) : "";
        attempts.add(
            new Rewiring(plan)
                .put(
                    adaptive,
                    Costs.ofAdaptive(plan.forecast().rate(first).with(run.tests), run.terms),
                    first)
                .replace(run.steps, Collections.singletonList(adaptive))
                .because(
                    first,
                    first + " is now an Adaptive filter" + others,
                    "it passes the same rows in whatever order it tests them",
                    caveats(run.terms))
                .attempt(first, "become an Adaptive filter" + others));
      }
    }
    return attempts;
  }

  private static List<String> caveats(List<Conjunction.Term> terms) {
    List<String> caveats = new ArrayList<>();
    caveats.add("the flow now needs the flowopt plugin wherever it runs");
    if (terms.stream().skip(1).anyMatch(Conjunction.Term::holdsRegularExpression)) {
      caveats.add(
          "a regular expression can now meet rows that an earlier condition drops,"
              + " so it must not take very long on them");
    }
    return caveats;
  }
}
