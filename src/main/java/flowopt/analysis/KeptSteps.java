package flowopt.analysis;

import flowopt.ktr.Step;
import flowopt.steps.Link;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What must be pinned so that some steps keep their settings to the letter. A pin alone is not
 * enough: if a step that they name gave way to another, they would have to name that one.
 */
public final class KeptSteps {
  private final Map<Step, String> reasons;

  /** Each step comes with words that complete "It stays as it is, since". */
  public KeptSteps(Analysis analysis, Map<Step, String> unchangeable) {
    reasons = new LinkedHashMap<>(unchangeable);
    for (Step step : unchangeable.keySet()) {
      for (Link link : analysis.facts(step).links()) {
        analysis
            .flow()
            .find(link.stepKey())
            .ifPresent(
                named -> reasons.putIfAbsent(named, step + " names it and cannot be changed"));
      }
    }
  }

  /** Every step that needs a pin. */
  public Map<Step, String> reasons() {
    return Collections.unmodifiableMap(reasons);
  }

  public Marks pin(Marks marks) {
    Marks all = marks;
    for (Step step : reasons.keySet()) {
      all = all.pin(step.name());
    }
    return all;
  }
}
