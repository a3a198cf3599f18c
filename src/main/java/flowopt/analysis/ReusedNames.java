package flowopt.analysis;

import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.HashSet;
import java.util.Set;

/**
 * Names that a Meta-data line renames away and a later step uses again. Kettle still has the old
 * name filed under its position, and fails on it if the row has become shorter than that.
 */
final class ReusedNames {
  private final Analysis analysis;
  private final Set<Step> renamers = new HashSet<>();
  private final Set<Step> reusers = new HashSet<>();
  private final boolean rowsShrink;

  ReusedNames(Analysis analysis) {
    this.analysis = analysis;
    for (Step step : analysis.steps()) {
      analysis.facts(step).staleNames().forEach(name -> findReusers(step, name));
    }
    rowsShrink = !reusers.isEmpty() && analysis.steps().stream().anyMatch(this::mayRemoveFields);
  }

  private void findReusers(Step renamer, String name) {
    for (Step later : Topology.downstream(analysis.flow(), renamer)) {
      StepFacts facts = analysis.facts(later);
      if (!later.equals(renamer)
          && facts.touchedNames().contains(name)
          && !facts.input().lists(name)) {
        renamers.add(renamer);
        reusers.add(later);
      }
    }
  }

  private boolean mayRemoveFields(Step step) {
    StepFacts facts = analysis.facts(step);
    return facts.removesFields() || !facts.isUnderstood();
  }

  /** Whether the step could fail if fewer columns reached it. */
  boolean needsItsWidth(Step step) {
    return reusers.contains(step);
  }

  /** Whether a move of the step could put the old position past the row's end. */
  boolean holds(Step step) {
    return rowsShrink && (renamers.contains(step) || reusers.contains(step));
  }
}
