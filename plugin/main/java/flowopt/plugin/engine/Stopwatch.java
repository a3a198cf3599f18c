package flowopt.plugin.engine;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Adds up spans of one thread's work. Its wall time counts waits for a disk or a database, but not
 * for the garbage collector or, on Linux, for a free core: those say nothing about the step.
 */
public final class Stopwatch {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final List<GarbageCollectorMXBean> COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans();
  private static final Path SCHEDULER = Paths.get("/proc/thread-self/schedstat");
  private static final boolean HAS_SCHEDULER = Files.isReadable(SCHEDULER);

  private long cpu;
  private long wall;
  private boolean running;

  public static long threadCpuNanos() {
    return THREADS.getCurrentThreadCpuTime();
  }

  // The slow reading lies outside the span at both ends.
  void start() {
    if (!running) {
      running = true;
      wall += heldUpNanos();
      cpu -= threadCpuNanos();
      wall -= System.nanoTime();
    }
  }

  void stop() {
    if (running) {
      running = false;
      wall += System.nanoTime();
      cpu += threadCpuNanos();
      wall -= heldUpNanos();
    }
  }

  long cpuNanos() {
    return cpu;
  }

  long wallNanos() {
    return Math.max(cpu, wall);
  }

  private static long heldUpNanos() {
    long nanos = 0;
    for (GarbageCollectorMXBean collector : COLLECTORS) {
      nanos += TimeUnit.MILLISECONDS.toNanos(Math.max(0, collector.getCollectionTime()));
    }
    return HAS_SCHEDULER ? nanos + runQueueNanos() : nanos;
  }

  private static long runQueueNanos() {
    try {
      String line = new String(Files.readAllBytes(SCHEDULER), StandardCharsets.US_ASCII);
      return Long.parseLong(line.split(" ", -1)[1]);
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
