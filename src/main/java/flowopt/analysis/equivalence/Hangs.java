package flowopt.analysis.equivalence;

import flowopt.analysis.Objection;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Link;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Where a run depends on how many rows its hops hold, a rewrite may only make room. */
final class Hangs {
  private Hangs() {}

  static Optional<Objection> room(Meaning before, Meaning after) {
    if (after.analysis.flow().hops().stream().noneMatch(after.analysis.waits()::isTight)) {
      return Optional.empty();
    }
    for (Step step : before.analysis.steps()) {
      boolean absorbs =
          before.analysis.facts(step).blocks()
              && has(before, step, before.analysis.waits()::isOnRing);
      if (!after.sightOf(step).isPresent() && (absorbs || isTight(before, step))) {
        return Objection.because(Objection.COULD_HANG);
      }
    }
    for (Step step : after.analysis.steps()) {
      Sight now = after.sightOf(step).get();
      Optional<Sight> old = before.sightOf(step);
      boolean onlyAddsRoom =
          now.facts.worksRowByRow()
              && !now.facts.multiplies()
              && after.analysis.flow().inputs(step).size() == 1;
      if (isTight(after, step)
          && !old.filter(earlier -> isTight(before, step))
              .map(
                  earlier ->
                      hasRoom(before, earlier, after, now)
                          && keepsRoomAhead(before, earlier, after, now))
              .orElse(onlyAddsRoom)) {
        return Objection.because(Objection.COULD_HANG);
      }
    }
    return Optional.empty();
  }

  /** A step that waits for a certain row would wait longer if rows were dropped ahead of it. */
  private static boolean hasRoom(Meaning before, Sight old, Meaning after, Sight now) {
    if ((!now.facts.worksRowByRow() && !now.facts.blocks())
        || now.facts.concatenates()
        || old.facts.join().isPresent()) {
      return now.facts.settings().equals(old.facts.settings())
          && now.arrivalIds().equals(old.arrivalIds());
    }
    boolean insists = now.facts.links().stream().anyMatch(link -> link.role() == Link.Role.INFO);
    return now.rows.isAtMost(old.rows)
        && (!insists || keysAbove(after, now).containsAll(keysAbove(before, old)));
  }

  /** A step that moves behind a fork takes the room on its hop from all branches but one. */
  private static boolean keepsRoomAhead(Meaning before, Sight old, Meaning after, Sight now) {
    if (after.analysis.liveOutputs(now.facts.step()).size() < 2) {
      return true;
    }
    Set<String> above = keysAbove(after, now);
    return Topology.upstream(before.analysis.flow(), old.facts.step()).stream()
        .allMatch(step -> above.contains(step.key()) || !isTight(before, step));
  }

  private static Set<String> keysAbove(Meaning meaning, Sight sight) {
    return Topology.upstream(meaning.analysis.flow(), sight.facts.step()).stream()
        .map(Step::key)
        .collect(Collectors.toSet());
  }

  private static boolean isTight(Meaning meaning, Step step) {
    return has(meaning, step, meaning.analysis.waits()::isTight);
  }

  private static boolean has(Meaning meaning, Step step, Predicate<Hop> input) {
    return meaning.analysis.flow().inputs(step).stream().anyMatch(input);
  }
}
