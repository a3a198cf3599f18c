package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** How both flows are read. Each choice is sound, and a comparison needs the same ones for both. */
final class Reading {
  private final Analysis original;
  private final ToDoubleFunction<Step> expectedRows;
  private final Set<String> joinsAsLookups;

  /** The function gives the rows that reach a step of the original in a full run. */
  Reading(Analysis original, ToDoubleFunction<Step> expectedRows, Set<String> joinsAsLookups) {
    this.original = original;
    this.expectedRows = expectedRows;
    this.joinsAsLookups = joinsAsLookups;
  }

  /** Whether all that the step sees must stay the same, and nothing may pass it. */
  boolean isAnchor(Step step) {
    return inOriginal(step).flatMap(original.placement()::anchor).isPresent();
  }

  /** Whether the step is a join in one flow and a lookup in the other. */
  boolean isJoinAsLookup(Step step) {
    return joinsAsLookups.contains(step.key());
  }

  /** A sort never gets more rows than it did, so the original's count holds for both. */
  double rowsAt(Step sort) {
    return inOriginal(sort).map(expectedRows::applyAsDouble).orElse(Double.POSITIVE_INFINITY);
  }

  private Optional<Step> inOriginal(Step step) {
    return original.flow().find(step.name());
  }
}
