package flowopt.plugin.runtime.jdbc.writes;

import java.util.Optional;

/** What putting writes off needs of the step that it serves. */
public interface WritingStep {
  /** Why the step's writes cannot wait for each other. */
  Optional<String> obstacleToWaiting();

  /** Whether the current row could wait for more rows. */
  boolean canHoldRow();

  /** A write is put off. Returns the step's state, for a {@link LateFailure} of that write. */
  Object putOff();

  /** All writes that were put off have succeeded. */
  void sent();
}
