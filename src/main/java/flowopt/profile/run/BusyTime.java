package flowopt.profile.run;

import java.util.function.LongSupplier;

/**
 * Estimates how long one thread of a real run works, from a sample of the spans between its calls
 * for rows. Time inside those calls is spent waiting for other steps, and is never timed.
 *
 * <p>A span that lost its core, or met the garbage collector, counts with its CPU time alone. So
 * the estimate holds when threads outnumber cores. Not thread-safe.
 */
public final class BusyTime {
  /** Each of a thread's first spans is timed. After that, the samples thin out. */
  private static final int SPANS_PER_STRIDE = 64;

  /** Reading a thread's CPU time is a system call, which this many spans share on average. */
  private static final int MAX_MEAN_STRIDE = 256;

  /** A shorter span kept its core, so its wall time is its CPU time. */
  private static final long UNDISTURBED_NANOS = 20_000;

  /** Such a span is a rare event, like a sort's spill, and does not stand for those skipped. */
  private static final long EVENT_CPU_NANOS = 5_000_000;

  /** The shortest round trip to a database or a disk. */
  private static final long STALL_NANOS = 50_000;

  /** A scheduler lets a thread work longer than this. One that stalls more often is waiting. */
  private static final long MIN_TIME_SLICE_NANOS = 200_000;

  private static final int MIN_STALLS = 8;

  private final LongSupplier wallClock;
  private final LongSupplier cpuClock;

  private long spans;
  private int skip = 1;
  private int stride = 1;
  private int random = 0x9E3779B9;
  private boolean timing;
  private long wallAtStart;
  private long cpuAtStart;

  private long cpu;
  private long stalled;
  private long stalls;
  private long sampledCpu;

  /** The CPU clock is that of the calling thread. */
  public BusyTime(LongSupplier wallClock, LongSupplier cpuClock) {
    this.wallClock = wallClock;
    this.cpuClock = cpuClock;
  }

  /** The thread goes back to its own work. */
  public void resume() {
    if (--skip == 0) {
      startTiming();
    }
  }

  /** As {@link #resume}, before a span that is like no other, such as the one that sorts. */
  public void resumeTimed() {
    stride = 1;
    startTiming();
  }

  /** The thread asks for a row or hands one on. */
  public void pause() {
    if (timing) {
      stopTiming();
    }
  }

  private void startTiming() {
    timing = true;
    cpuAtStart = cpuClock.getAsLong();
    wallAtStart = wallClock.getAsLong();
  }

  private void stopTiming() {
    long wall = wallClock.getAsLong() - wallAtStart;
    long worked =
        wall < UNDISTURBED_NANOS
            ? wall
            : Math.max(0, Math.min(wall, cpuClock.getAsLong() - cpuAtStart));
    long weight = worked < EVENT_CPU_NANOS ? stride : 1;
    cpu += worked * weight;
    sampledCpu += worked;
    if (wall - worked > STALL_NANOS) {
      stalled += (wall - worked) * weight;
      stalls++;
    }
    timing = false;
    spans += stride;
    stride = nextStride();
    skip = stride;
  }

  /** Random, since a fixed stride could meet only the spans before a read, or only those after. */
  private int nextStride() {
    random ^= random << 13;
    random ^= random >>> 17;
    random ^= random << 5;
    int mean = (int) Math.min(MAX_MEAN_STRIDE, 1 + spans / SPANS_PER_STRIDE);
    return 1 + (random >>> 1) % (2 * mean - 1);
  }

  public long cpuNanos() {
    return cpu;
  }

  /** CPU time plus, if the thread stalls more often than a scheduler would make it, its waits. */
  public long wallNanos() {
    boolean waits = stalls >= MIN_STALLS && stalls * MIN_TIME_SLICE_NANOS > sampledCpu;
    return waits ? cpu + stalled : cpu;
  }
}
