package flowopt.profile.engine;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.profile.run.Activity;
import flowopt.profile.run.Failure;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs Kettle in a child JVM, where a hang can be killed and a sample cannot exhaust our heap. One
 * child serves every request until it has to be killed; the next request then starts another.
 */
public final class ChildEngine implements Engine {
  /** Generous: an official PDI scans a few hundred plugin jars, perhaps on a cold disk. */
  private static final Duration STARTUP_LIMIT = Duration.ofMinutes(3);

  private final Pdi pdi;
  private final ChildCommand command;
  private final Path pluginCode;
  private @Nullable ChildProcess child;
  private boolean ready;

  /**
   * Starts nothing yet.
   *
   * @throws BadInputException unless {@link #isBuiltIn}
   */
  public ChildEngine(Pdi pdi) {
    this(pdi, System.getenv());
  }

  /** With these environment variables, such as KETTLE_HOME, instead of our own. */
  public ChildEngine(Pdi pdi, Map<String, String> environment) {
    this.pdi = pdi;
    this.command = new ChildCommand(pdi, environment);
    this.pluginCode =
        ChildCommand.pluginCode()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "this flowopt was built without PDI and cannot run Kettle;"
                            + " build it again with PDI_HOME="
                            + pdi.home()));
  }

  /** Whether this build holds the plugin module, which is the child's half of the engine. */
  public static boolean isBuiltIn() {
    return ChildCommand.pluginCode().isPresent();
  }

  @Override
  public synchronized void startInBackground() {
    started();
  }

  @Override
  public synchronized RunResult run(
      RunRequest request, Duration limit, Consumer<Activity> activity) {
    boolean reusable = false;
    try {
      ChildProcess process = awaitReady();
      long deadline = System.nanoTime() + limit.toNanos();
      request.patienceNanos = limit.toNanos();
      process.send(request);
      String step = null;
      String stalled = "";
      Object message = process.next(deadline);
      for (; message instanceof Activity; message = process.next(deadline)) {
        Activity at = (Activity) message;
        if (at.stalled) {
          stalled = at.step;
        } else {
          step = at.step;
          activity.accept(at);
        }
      }
      if (message == null && !stalled.isEmpty()) {
        return RunResult.failed(new Failure(Failure.Kind.STALLED, stalled));
      }
      if (!(message instanceof RunResult)) {
        return RunResult.failed(
            new Failure(message == null ? Failure.Kind.TIME_LIMIT : Failure.Kind.CRASH, step));
      }
      Failure failure = ((RunResult) message).failure;
      // After either, threads of the run may linger or Kettle's state be half written.
      reusable = failure == null || !(failure.isHang() || failure.kind() == Failure.Kind.MEMORY);
      return (RunResult) message;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailedException(request.file + ": the run was cancelled", e);
    } finally {
      if (!reusable) {
        close();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (child != null) {
      child.kill();
      child = null;
    }
    ready = false;
  }

  private ChildProcess started() {
    if (child != null && ready && !child.isAlive()) {
      close();
    }
    if (child == null) {
      try {
        child = new ChildProcess(command, pluginCode);
      } catch (IOException e) {
        throw cannotStart(String.valueOf(e.getMessage()));
      }
    }
    return child;
  }

  private ChildProcess awaitReady() throws InterruptedException {
    ChildProcess process = started();
    if (!ready) {
      ready = process.next(System.nanoTime() + STARTUP_LIMIT.toNanos()) instanceof RunResult;
      if (!ready) {
        throw cannotStart(process.startupComplaint());
      }
    }
    return process;
  }

  private RunFailedException cannotStart(String reason) {
    return new RunFailedException(
        pdi.home()
            + ": Kettle did not start ("
            + reason
            + "); check that pan.sh runs, and set PENTAHO_JAVA_HOME to the Java that it needs");
  }
}
