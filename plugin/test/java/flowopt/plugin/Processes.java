package flowopt.plugin;

import flowopt.RunFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs a command to its end. A collection among its words stands for its elements. */
public final class Processes {
  private static final Duration LIMIT = Duration.ofHours(1);
  private static final long LOOK_MILLIS = 100;

  private Processes() {}

  /** Returns the wall time in seconds. The log gets both output streams. */
  public static double run(Path log, Object... command) throws IOException, InterruptedException {
    return watch(log, process -> {}, command);
  }

  /** Also shows the process to the watcher, ten times a second. */
  public static double watch(Path log, Consumer<ProcessHandle> watcher, Object... command)
      throws IOException, InterruptedException {
    List<String> words =
        Stream.of(command)
            .flatMap(word -> word instanceof Collection<?> many ? many.stream() : Stream.of(word))
            .map(Object::toString)
            .toList();
    Files.createDirectories(log.toAbsolutePath().getParent());
    long began = System.nanoTime();
    Process process =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> kill(process)));
    try {
      while (!process.waitFor(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
        if (System.nanoTime() - began > LIMIT.toNanos()) {
          throw new RunFailedException(words.get(0) + " did not end in an hour; see " + log);
        }
        watcher.accept(process.toHandle());
      }
    } finally {
      kill(process);
    }
    double seconds = (System.nanoTime() - began) / 1e9;
    if (process.exitValue() != 0) {
      throw new RunFailedException(
          words.get(0) + " ended with exit code " + process.exitValue() + "; see " + log);
    }
    return seconds;
  }

  /** Pan's script leaves its JVM running when only the script is killed. */
  private static void kill(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
