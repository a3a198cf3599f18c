package flowopt.differential.kettle;

import flowopt.profile.run.SeenColumn;
import java.util.List;
import java.util.Map;

/**
 * What the steps of a run did on the way to its result.
 *
 * @param columns each step's output columns, if it wrote a row and the run was profiled
 * @param counters the line counters of each copy of a step
 * @param notes what flowopt has logged, each line after the name of its step
 * @param spilled whether a sort outgrew its buffer
 */
public record Trace(
    Map<String, List<SeenColumn>> columns,
    Map<String, List<String>> counters,
    List<String> notes,
    boolean spilled) {
  static final Trace NONE = new Trace(Map.of(), Map.of(), List.of(), false);
}
