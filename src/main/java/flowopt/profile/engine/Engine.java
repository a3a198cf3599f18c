package flowopt.profile.engine;

import flowopt.profile.run.Activity;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Runs transformations on real Kettle, one at a time. It runs whatever it is given: {@link
 * Profiler} and {@link Verifier} make a flow harmless first.
 */
public interface Engine extends AutoCloseable {
  /** Begins the slow start-up and returns at once. Optional: {@link #run} starts when it must. */
  void startInBackground();

  /**
   * Runs one request. A run that fails, hangs or passes the limit gives a result with a failure,
   * and leaves the engine fit for the next. Start-up does not count towards the limit.
   *
   * @throws flowopt.RunFailedException if Kettle itself cannot be started
   */
  RunResult run(RunRequest request, Duration limit, Consumer<Activity> activity);

  @Override
  void close();
}
