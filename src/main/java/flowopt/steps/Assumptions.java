package flowopt.steps;

import flowopt.steps.field.Value;
import java.util.function.Predicate;

/** Loosens what was declared of a step, on the user's word. */
public final class Assumptions {
  private final StepFacts facts;

  Assumptions(StepFacts facts) {
    this.facts = facts;
  }

  /** Takes back {@link Declaration#canThrow}. */
  public void assumeNeverFails() {
    facts.neverFails = true;
  }

  /** Takes back that lazy fields can fail to convert, in each part that uses only valid ones. */
  public void assumeValid(Predicate<Value> isValid) {
    for (Part each : facts.allParts()) {
      if (each.uses.stream()
          .map(Part.Use::column)
          .allMatch(column -> !column.shape().readCanThrow() || isValid.test(column.value()))) {
        each.lazyReason = null;
      }
    }
  }

  /** Takes keys that are equal to be identical. */
  public void assumeExactKeys() {
    facts.assumesExactKeys = true;
  }

  /** Takes the rows of one key to be copies, if the step keeps one of them. */
  public void assumeIdenticalDuplicates() {
    facts.keysFixRow = facts.keyed != null && facts.keepsFirstOfKey;
  }

  /** Takes back {@link Declaration#hasSideEffects} and {@link Declaration#writesTable}. */
  public void assumeNoSideEffects() {
    facts.effectReason = null;
    facts.tablesWritten.clear();
    facts.changesFiles = false;
  }
}
