package flowopt.analysis;

import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where Kettle's list of a step's fields, which it works out from the settings alone, may lack
 * fields that the rows have. A Group by or a join that gets no rows asks for that list, and fails
 * if it, or a step before it, misses a field there.
 */
public final class Listing {
  private final Analysis analysis;
  private final Set<Step> partial = new HashSet<>();

  Listing(Analysis analysis) {
    this.analysis = analysis;
    for (Step step : analysis.steps()) {
      if (isPartialBefore(step) || analysis.facts(step).namesByVariable() || hidesFields(step)) {
        partial.add(step);
      }
    }
  }

  /** Whether the list of the step's output may lack a field. */
  public boolean isPartial(Step step) {
    return partial.contains(step);
  }

  /** Whether the step may fail only because it gets no rows. */
  public boolean needsRows(Step step) {
    StepFacts facts = analysis.facts(step);
    return facts.needsRows() || (facts.asksForDeclaredFields() && isPartialBefore(step));
  }

  private boolean isPartialBefore(Step step) {
    return analysis.flow().inputs(step).stream().map(Hop::from).anyMatch(partial::contains);
  }

  private boolean hidesFields(Step step) {
    Optional<Set<String>> declared = analysis.facts(step).declaredNames();
    if (declared.isPresent() && analysis.facts(step).isUnderstood()) {
      return getsUndeclaredFields(step, declared.get());
    }
    // A lookup lists nothing of a step that gives it both its main rows and its lookup rows.
    List<Hop> inputs = analysis.flow().inputs(step);
    return !analysis.facts(step).isUnderstood()
        || inputs.stream().map(Hop::from).distinct().count() < inputs.size();
  }

  private boolean getsUndeclaredFields(Step source, Set<String> declared) {
    Set<Value> used = new HashSet<>();
    Set<String> origins = new HashSet<>();
    origins.add(source.key());
    for (Step step : Topology.downstream(analysis.flow(), source)) {
      StepFacts facts = analysis.facts(step);
      // Where streams meet, an unlisted field is put down to the step that they meet in.
      if (analysis.flow().inputs(step).size() > 1
          && !facts.lookup().isPresent()
          && facts.output().isOpen()) {
        origins.add(step.key());
      }
      used.addAll(facts.mentioned());
      facts.output().columns().forEach(column -> used.add(column.value()));
    }
    return used.stream()
        .anyMatch(
            value -> origins.contains(value.stepKey()) && !declared.contains(value.fieldKey()));
  }
}
