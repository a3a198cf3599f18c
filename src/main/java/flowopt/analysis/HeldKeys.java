package flowopt.analysis;

import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.HashSet;
import java.util.Set;

/**
 * A sort that drops duplicates compares each row with the one that it has just passed on. A later
 * step that changes a key in place races with it, unless a step between them happens to copy the
 * row.
 */
final class HeldKeys {
  private HeldKeys() {}

  /** The steps from such a sort to a step that may change its keys. */
  static Set<Step> atRisk(Analysis analysis) {
    Set<Step> steps = new HashSet<>();
    for (Step sort : analysis.steps()) {
      if (analysis.facts(sort).sorts() && analysis.facts(sort).drops()) {
        Set<Step> between = Topology.upstream(analysis.flow(), writersAfter(analysis, sort));
        between.retainAll(Topology.downstream(analysis.flow(), sort));
        steps.addAll(between);
      }
    }
    return steps;
  }

  /** The later steps that may change, in place, the keys by which this one drops duplicates. */
  private static Set<Step> writersAfter(Analysis analysis, Step step) {
    Set<Step> writers = Topology.downstream(analysis.flow(), step);
    writers.removeIf(
        later ->
            later.equals(step)
                || analysis.facts(step).keys().stream()
                    .noneMatch(key -> changes(analysis.facts(later), key)));
    return writers;
  }

  /** Outputs and the steps that sort or group change a key's metadata alone. */
  private static boolean changes(StepFacts step, Column key) {
    Column here = step.input().holding(key.value()).orElse(key);
    boolean writes =
        step.overwrites()
            && step.touchedNames().contains(here.key())
            && !step.effectReason().isPresent()
            && !step.sorts()
            && !step.keyed().isPresent();
    return writes || (!step.isUnderstood() && step.input().find(here.name()).isPresent());
  }
}
