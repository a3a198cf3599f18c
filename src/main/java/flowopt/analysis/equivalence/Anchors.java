package flowopt.analysis.equivalence;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Targets, barriers, watched steps and previews stay, and see what they saw. */
final class Anchors {
  private Anchors() {}

  static Optional<Objection> stay(Meaning before, Meaning after) {
    for (Step step : before.analysis.steps()) {
      if (!after.sightOf(step).isPresent()) {
        Optional<Objection> anchor = before.analysis.placement().anchor(step);
        if (anchor.isPresent()) {
          return anchor.map(hold -> hold.prefixed(step + " must stay, since "));
        }
        if (before.analysis.marks().constrains(step.name())
            || before.sightOf(step).get().isPreview()) {
          return Objection.because(step + " must stay, since it is marked or ends the flow");
        }
      }
    }
    for (Step step : after.analysis.steps()) {
      Optional<Objection> anchor = after.analysis.placement().anchor(step);
      if (anchor.isPresent() && !after.reading.isAnchor(step)) {
        return Objection.because(step + " would no longer be known to be safe: " + anchor.get());
      }
    }
    return Optional.empty();
  }

  static Optional<Objection> seeTheSame(Meaning before, Meaning after) {
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) -> {
          Step step = now.facts.step();
          if (!after.reading.isAnchor(step) && !old.isPreview()) {
            return Optional.empty();
          }
          return now.differenceTo(old)
              .map(
                  difference ->
                      cause(before, after, step)
                          .orElseGet(() -> symptom(before, step, difference)));
        });
  }

  /** The first step on the way that is known not to bear a change, or that notices one. */
  private static Optional<Objection> cause(Meaning before, Meaning after, Step anchor) {
    Set<Step> upstream = Topology.upstream(after.analysis.flow(), anchor);
    List<Objection> causes = new ArrayList<>();
    List<Objection> reshapings = new ArrayList<>();
    for (Step step : before.analysis.steps()) {
      Sight old = before.sightOf(step).get();
      Optional<Sight> now = after.sightOf(step);
      if (now.map(sight -> upstream.contains(sight.facts.step())).orElse(true)) {
        if (now.map(sight -> sight.isDisturbed(old)).orElse(true)) {
          boolean edited =
              now.filter(sight -> !sight.facts.settings().equals(old.facts.settings())).isPresent();
          before.obstacleAt(step, edited).ifPresent(causes::add);
          after.obstacleAt(step, edited).ifPresent(causes::add);
        }
        now.flatMap(sight -> sight.reshaping(old))
            .flatMap(change -> Objection.because(step + " would " + change))
            .ifPresent(reshapings::add);
      }
    }
    causes.addAll(reshapings);
    // Every sort is an obstacle, so it is the cause only where nothing else explains the
    // difference.
    causes.sort(
        Comparator.comparing(
            hold ->
                hold.release()
                    .filter(fact -> fact.fact() == AssertedFact.TIES_DO_NOT_MATTER)
                    .isPresent()));
    return causes.stream().findFirst();
  }

  private static Objection symptom(Meaning before, Step step, String difference) {
    String reason = step + " would " + difference;
    if (before.analysis.isTarget(step)) {
      return (difference.endsWith("rows in another order")
              ? Objection.unless(step, AssertedFact.ORDER_DOES_NOT_MATTER, reason)
              : Objection.because(reason))
          .get();
    }
    Optional<Objection> anchor =
        before.analysis.flow().find(step.name()).flatMap(before.analysis.placement()::anchor);
    return anchor
        .map(hold -> hold.prefixed(reason + ", and "))
        .orElseGet(() -> Objection.because(reason).get());
  }
}
