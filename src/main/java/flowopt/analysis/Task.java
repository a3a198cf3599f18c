package flowopt.analysis;

import flowopt.ktr.Step;
import flowopt.steps.StepFacts;

/** A step at its place in a chain. */
public final class Task {
  private final StepFacts facts;
  private final Stream in;
  private final Stream out;
  private final boolean drains;

  Task(StepFacts facts, Stream in, boolean drains) {
    this.facts = facts;
    this.in = in;
    this.out = in.through(facts);
    this.drains = drains;
  }

  public Step step() {
    return facts.step();
  }

  public StepFacts facts() {
    return facts;
  }

  public Stream in() {
    return in;
  }

  public Stream out() {
    return out;
  }

  /** Whether some rows do not reach the next step, be it that they go to a dead-end Dummy. */
  public boolean drops() {
    return drains || facts.drops();
  }

  /** Whether all that the step does is to pick rows, each on its own. */
  public boolean isFilter() {
    return drops()
        && facts.worksRowByRow()
        && !facts.multiplies()
        && !facts.changesFields()
        && !facts.isVolatile();
  }

  /**
   * Whether the row comes out with a column that it did not have, or with its columns listed anew.
   */
  public boolean shapesLayout() {
    return facts.carrier().isPresent()
        || (facts.onlyAdds()
            ? !facts.created().isEmpty()
            : facts.created().stream().anyMatch(column -> !facts.input().lists(column.name())));
  }

  /** Whether all that the step does is to add fields to each row, on its own. */
  public boolean onlyAddsFields() {
    return facts.worksRowByRow()
        && !drops()
        && !facts.multiplies()
        && facts.onlyAdds()
        && !facts.created().isEmpty();
  }

  @Override
  public String toString() {
    return step().toString();
  }
}
