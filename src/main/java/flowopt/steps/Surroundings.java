package flowopt.steps;

import flowopt.ktr.Variables;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a declaration may depend on besides the step's own settings. */
public interface Surroundings {
  /** The columns of each input hop, in hop order, by the key of the step that it comes from. */
  Map<String, Schema> inputs();

  Variables variables();

  /** The step's output columns as a profiling run saw them. */
  Optional<List<Column>> observedColumns();

  /** Whether the input from the step with this key has rows in every run. */
  boolean hasRows(String inputKey);

  /** Whether the flow has a step with this name. */
  boolean hasStep(String name);

  /** Kettle's type of the step's connection, or the URL of a generic one. Empty if unknown. */
  default String database() {
    return "";
  }
}
