package flowopt.rewrite.remove;

import flowopt.analysis.Analysis;
import flowopt.analysis.Task;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.StepFacts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Removes a step that only adds fields which nothing uses, and the steps that only feed its lookup.
 */
final class RemoveDeadStep implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    StepFacts facts = analysis.facts(step);
    Optional<Unused> unused =
        analysis
            .taskOf(step)
            .filter(Task::onlyAddsFields)
            .flatMap(task -> Unused.of(analysis, step, facts.created()));
    if (!unused.isPresent()) {
      return Collections.emptyList();
    }
    Rewiring edits = new Rewiring(plan);
    unused.get().unlist(edits);
    edits.bypass(step);
    Set<Step> feeders = feedersOf(analysis, step);
    feeders.forEach(edits::remove);
    List<String> caveats = new ArrayList<>();
    if (facts.throwReason().isPresent() || !feeders.isEmpty()) {
      caveats.add("what is removed can no longer fail");
    }
    String what = step + " is removed" + (feeders.isEmpty() ? "" : ", with " + Move.list(feeders));
    return Collections.singletonList(
        edits
            .because(step, what, "nothing uses " + Move.list(facts.created()), caveats)
            .attempt(step, "be removed, although nothing uses its fields"));
  }

  /** The steps whose rows go nowhere but into the step's lookup. */
  private static Set<Step> feedersOf(Analysis analysis, Step step) {
    Set<Step> feeders = new LinkedHashSet<>();
    Deque<Hop> open = new ArrayDeque<>();
    analysis.flow().inputs(step).stream().filter(analysis::isInfoHop).forEach(open::add);
    while (!open.isEmpty()) {
      Step feeder = open.remove().from();
      boolean feedsNothingElse =
          analysis.flow().outputs(feeder).stream()
              .allMatch(
                  hop ->
                      feeders.contains(hop.to())
                          || (hop.to().equals(step) && analysis.isInfoHop(hop)));
      if (feedsNothingElse && feeders.add(feeder)) {
        open.addAll(analysis.flow().inputs(feeder));
      }
    }
    return feeders;
  }
}
