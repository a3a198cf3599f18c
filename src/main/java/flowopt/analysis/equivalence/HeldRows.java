package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.steps.Part;
import flowopt.steps.StepFacts;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * A step may read a row again after writing it, as a source that repeats values does, or write it
 * twice. A step that changes rows in place must stay on its side of the one that copies them.
 */
final class HeldRows {
  private HeldRows() {}

  static Optional<Objection> stay(Meaning before, Meaning after) {
    Set<String> were = gettingThem(before.analysis);
    Set<String> are = gettingThem(after.analysis);
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) -> {
          Step step = now.facts.step();
          return were.contains(step.key()) != are.contains(step.key()) && editsInPlace(now.facts)
              ? Objection.because(
                  step + " changes rows in place, which an earlier step may still hold")
              : Optional.empty();
        });
  }

  /** The keys of the steps that may get such rows. */
  private static Set<String> gettingThem(Analysis analysis) {
    Set<String> keys = new HashSet<>();
    for (Step step : analysis.steps()) {
      StepFacts facts = analysis.facts(step);
      if (facts.mayHoldRows() || (keys.contains(step.key()) && !facts.carrier().isPresent())) {
        analysis.flow().outputs(step).stream()
            .filter(hop -> !analysis.isInfoHop(hop))
            .forEach(hop -> keys.add(hop.to().key()));
      }
    }
    return keys;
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
