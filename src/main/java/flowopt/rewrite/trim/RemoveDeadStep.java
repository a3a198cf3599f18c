package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.analysis.Hold;
import flowopt.analysis.Task;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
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
    List<Step> feeders = new ArrayList<>();
    Optional<Hold> hold = Rewiring.irremovable(analysis, step);
    for (Hop hop : analysis.flow().inputs(step)) {
      hold =
          hold.isPresent() || !analysis.isInfoHop(hop)
              ? hold
              : collectFeeders(analysis, hop, feeders);
    }
    if (hold.isPresent()) {
      return Attempt.refusal(step, "be removed, although nothing uses its fields", hold.get());
    }
    Rewiring edits = new Rewiring(plan);
    unused.get().unlist(edits);
    edits.bypass(step);
    feeders.forEach(edits::remove);
    List<String> caveats = new ArrayList<>();
    if (facts.throwReason().isPresent() || !feeders.isEmpty()) {
      caveats.add("what is removed can no longer fail");
    }
    String what = step + " is removed" + (feeders.isEmpty() ? "" : ", with " + Move.list(feeders));
    return edits
        .because(step, what, "nothing uses " + Move.list(facts.created()), caveats)
        .attempt();
  }

  private static Optional<Hold> collectFeeders(Analysis analysis, Hop info, List<Step> feeders) {
    Step last = info.from();
    if (analysis.flow().outputs(last).size() > 1) {
      boolean copies =
          !last.distributes()
              && !analysis.isErrorHop(info)
              && analysis.facts(last).links().isEmpty()
              && analysis.facts(last).isUnderstood();
      return copies ? Optional.empty() : Hold.because(last + " deals its rows among several steps");
    }
    Set<Step> all = Topology.upstream(analysis.flow(), last);
    for (Step feeder : all) {
      StepFacts facts = analysis.facts(feeder);
      boolean source = analysis.flow().inputs(feeder).isEmpty();
      if (analysis.isTarget(feeder)
          || analysis.flow().outputs(feeder).size() > 1
          || analysis.placement().wiring(feeder).isPresent()
          || analysis.marks().constrains(feeder.name())
          || facts.sequenceReason().isPresent()
          || (source ? reportsItsFiles(feeder.xml()) : facts.fixedReason().isPresent())) {
        return Hold.because(feeder + ", which feeds it, does more than that");
      }
    }
    feeders.addAll(all);
    return Optional.empty();
  }

  /**
   * A job sees the file names that a source adds to its result. Each type has its own tag for that.
   */
  private static boolean reportsItsFiles(Element xml) {
    String tag = xml.tag().toLowerCase(Locale.ROOT);
    return (tag.contains("add") && tag.contains("result") && !xml.text().equalsIgnoreCase("N"))
        || xml.children().stream().anyMatch(RemoveDeadStep::reportsItsFiles);
  }
}
