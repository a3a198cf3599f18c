package flowopt.profile.engine;

import flowopt.profile.run.RunRequest;
import flowopt.profile.run.Scratch;
import flowopt.profile.run.Wire;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One child JVM and its pipe. The child exits when the pipe closes, so it never outlives us. */
final class ChildProcess {
  /** Stands for the end of the pipe among the messages. */
  static final Object GONE = new Object();

  private static final int MAX_STARTUP_TEXT = 4000;
  private static final int EXIT_SECONDS = 8;

  private final Path scratch;
  private final Process process;
  private final BlockingQueue<Object> messages = new LinkedBlockingQueue<>();
  private final StringBuilder startupText = new StringBuilder();
  private final Thread onShutdown = new Thread(this::endWithUs, "flowopt engine stop");
  private volatile boolean shuttingDown;

  ChildProcess(ChildCommand command, Path pluginCode) throws IOException {
    scratch = Scratch.create();
    try {
      process = command.build(scratch, pluginCode).start();
    } catch (IOException e) {
      Scratch.delete(scratch.toFile());
      throw e;
    }
    Thread reader = new Thread(this::readMessages, "flowopt engine reader");
    reader.setDaemon(true);
    reader.start();
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(onShutdown));
  }

  boolean isAlive() {
    return process.isAlive();
  }

  void send(RunRequest request) {
    try {
      Wire.write(process.getOutputStream(), request);
    } catch (IOException e) {
      messages.add(GONE);
    }
  }

  /** The next message, or null when {@link System#nanoTime} reaches the deadline first. */
  @Nullable Object next(long deadline) throws InterruptedException {
    long left = deadline - System.nanoTime();
    return left <= 0 ? null : messages.poll(left, TimeUnit.NANOSECONDS);
  }

  /** The first line that a JVM printed instead of starting, without its echo of the options. */
  synchronized String startupComplaint() {
    for (String line : startupText.toString().split("\\R", -1)) {
      if (!line.trim().isEmpty() && !line.contains("Picked up ")) {
        return line.trim();
      }
    }
    return "no answer";
  }

  /** Returns once the child has ended and its folder is gone. */
  void kill() {
    end();
    unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(onShutdown));
  }

  private void endWithUs() {
    shuttingDown = true;
    end();
  }

  /** Asks first, so that the child can cancel its queries. */
  private void end() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      process.destroy();
    }
    if (!awaitExit()) {
      process.destroyForcibly();
      awaitExit();
    }
    Scratch.delete(scratch.toFile());
  }

  /** An interrupt, which is how Spoon cancels, must not cut this short. */
  private boolean awaitExit() {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(EXIT_SECONDS);
    boolean interrupted = false;
    while (process.isAlive() && System.nanoTime() < deadline) {
      try {
        process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return !process.isAlive();
  }

  private static void unlessShuttingDown(Runnable changeOfHooks) {
    try {
      changeOfHooks.run();
    } catch (IllegalStateException e) {
      // The child ends when the pipe closes.
    }
  }

  private void readMessages() {
    try (InputStream in = new BufferedInputStream(process.getInputStream())) {
      messages.add(Wire.read(in, this::rememberStartupByte));
      while (true) {
        messages.add(Wire.read(in, stray -> {}));
      }
    } catch (IOException e) {
      // A child that we ended on a signal has not crashed.
      if (!shuttingDown) {
        messages.add(GONE);
      }
    }
  }

  private synchronized void rememberStartupByte(int stray) {
    if (startupText.length() < MAX_STARTUP_TEXT) {
      startupText.append((char) stray);
    }
  }
}
