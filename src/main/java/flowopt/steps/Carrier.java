package flowopt.steps;

import flowopt.ktr.Element;
import java.util.Optional;

/** Edits a step that keeps only the fields it lists, so that one more field passes through it. */
@FunctionalInterface
public interface Carrier {
  /**
   * The step's XML with the column passed on under its own name, with the same value and metadata.
   * In a grouping step the column is the same for all rows of a group. Empty if it cannot be done.
   */
  Optional<Element> carry(Element step, Column column);
}
