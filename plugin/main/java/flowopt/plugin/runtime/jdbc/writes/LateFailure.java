package flowopt.plugin.runtime.jdbc.writes;

import flowopt.plugin.runtime.jdbc.calls.Proxies;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/**
 * A write that was put off has failed. All before it are done, and none after it has left a trace.
 * It is an Error so that it passes the step's own handlers, which would blame the current row.
 */
public final class LateFailure extends Error {
  private static final long serialVersionUID = 1L;

  private final transient Object state;
  private final SQLException failure;

  LateFailure(Write write, SQLException failure) {
    super(null, failure, false, false);
    this.state = write.state;
    this.failure = failure;
  }

  /** What {@link WritingStep#putOff} returned for the write. */
  public Object state() {
    return state;
  }

  /** A statement that fails as the write did. */
  public PreparedStatement statement() {
    return Proxies.of(
        PreparedStatement.class,
        (method, arguments) -> {
          throw failure;
        });
  }
}
