package flowopt.profile;

import flowopt.profile.run.RunRequest;
import flowopt.profile.run.Scratch;
import flowopt.profile.run.Wire;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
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
  private static final int EXIT_SECONDS = 5;

  private final Path scratch;
  private final Process process;
  private final BlockingQueue<Object> messages = new LinkedBlockingQueue<>();
  private final StringBuilder startupText = new StringBuilder();

  ChildProcess(ChildCommand command, Path pluginCode) throws IOException {
    scratch = Files.createTempDirectory("flowopt-").toAbsolutePath();
    try {
      process = command.build(scratch, pluginCode).start();
    } catch (IOException e) {
      Scratch.delete(scratch.toFile());
      throw e;
    }
    Thread reader = new Thread(this::readMessages, "flowopt engine reader");
    reader.setDaemon(true);
    reader.start();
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

  void kill() {
    process.destroyForcibly();
    try {
      process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Scratch.delete(scratch.toFile());
  }

  private void readMessages() {
    try (InputStream in = new BufferedInputStream(process.getInputStream())) {
      messages.add(Wire.read(in, this::rememberStartupByte));
      while (true) {
        messages.add(Wire.read(in, stray -> {}));
      }
    } catch (IOException e) {
      messages.add(GONE);
    }
  }

  private synchronized void rememberStartupByte(int stray) {
    if (startupText.length() < MAX_STARTUP_TEXT) {
      startupText.append((char) stray);
    }
  }
}
