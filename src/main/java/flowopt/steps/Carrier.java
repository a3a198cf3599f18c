package flowopt.steps;

import flowopt.ktr.Step;
import flowopt.steps.field.Column;
import java.util.Optional;

/** Edits a step that keeps only the fields it lists, so that one more field passes through it. */
@FunctionalInterface
public interface Carrier {
  /**
   * The step with the column passed on under its own name. In a grouping step the column is the
   * same for all rows of a group. Empty if it cannot be done.
   */
  Optional<Step> carry(Step step, Column column);
}
