package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Part;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A step may read a row again after writing it, as a source that repeats values does, or write it
 * twice. A step that changes rows in place must stay on its side of each step that may copy them,
 * as any step does that changes fields.
 */
final class HeldRows {
  private HeldRows() {}

  static Optional<Objection> stay(Meaning before, Meaning after) {
    Map<String, Set<String>> were = gettingThem(before.analysis);
    Map<String, Set<String>> are = gettingThem(after.analysis);
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) -> {
          Step step = now.facts.step();
          return !Objects.equals(were.get(step.key()), are.get(step.key()))
                  && editsInPlace(now.facts)
              ? Objection.because(
                  step + " changes rows in place, which an earlier step may still hold")
              : Optional.empty();
        });
  }

  /**
   * For each step that may get such rows, those that may have copied them on the way. All by key.
   */
  private static Map<String, Set<String>> gettingThem(Analysis analysis) {
    Map<String, Set<String>> copiers = new HashMap<>();
    for (Step step : analysis.steps()) {
      StepFacts facts = analysis.facts(step);
      Set<String> earlier = facts.carrier().isPresent() ? null : copiers.get(step.key());
      if (earlier == null && !facts.mayHoldRows()) {
        continue;
      }
      for (Hop hop : analysis.flow().outputs(step)) {
        if (!analysis.isInfoHop(hop)) {
          Set<String> next = copiers.computeIfAbsent(hop.to().key(), key -> new HashSet<>());
          next.addAll(earlier == null ? Collections.emptySet() : earlier);
          if (facts.changesFields()) {
            next.add(step.key());
          }
        }
      }
    }
    return copiers;
  }

  /** Adding a field to one array twice does no harm if it gets the same value each time. */
  private static boolean editsInPlace(StepFacts facts) {
    boolean varies = facts.isVolatile() || facts.sequenceReason().isPresent();
    return !facts.carrier().isPresent()
        && (facts.allParts().stream().anyMatch(Part::rewrites)
            || !facts.converted().isEmpty()
            || (varies && facts.changesFields()));
  }
}
