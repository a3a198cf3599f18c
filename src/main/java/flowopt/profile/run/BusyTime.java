package flowopt.profile.run;

import java.util.function.LongSupplier;

/**
 * Estimates how long one thread of a real run works, from a sample of the spans between its calls
 * for rows. Time inside those calls is spent waiting for other steps, and is never timed.
 *
 * <p>A span that lost its core, or met the garbage collector, counts with its CPU time alone. So
 * the estimate holds when threads outnumber cores.
 *
 * <p>Even an idle observer slows a cold JVM by a tenth. So it need not be told of every span: once
 * it {@link #hasEnough}, its owner may leave, and come back now and then for a short visit. Not
 * thread-safe.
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

  /** Unless it is within this factor of the mean: then all of the step's rows are slow. */
  private static final int RARE = 100;

  /** The shortest round trip to a database or a disk. */
  private static final long STALL_NANOS = 50_000;

  /** A scheduler lets a thread work longer than this. One that stalls more often is waiting. */
  private static final long MIN_TIME_SLICE_NANOS = 200_000;

  /** So is one that stalls for nearly every row, unless a row outlasts a usual time slice. */
  private static final long TIME_SLICE_NANOS = 1_000_000;

  private static final int SPANS_PER_STALL = 3;

  private static final int MIN_STALLS = 8;

  private static final int FIRST_SPANS = 256;

  /** A visit often begins as the thread wakes, so its first spans meet cold caches. */
  private static final int UNTIMED_ON_VISIT = 48;

  private static final int TIMED_ON_VISIT = 8;

  private final LongSupplier wallClock;
  private final LongSupplier cpuClock;

  /** The spans that the samples so far stand for. */
  private double spans;

  private double weight = 1;
  private boolean visiting;
  private int leftOnVisit;
  private int skip = 1;
  private int random = 0x9E3779B9;
  private boolean timing;
  private long wallAtStart;
  private long cpuAtStart;

  private long events;
  private double cpu;
  private double stalled;
  private long stalls;
  private long samples;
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
    weight = 1;
    startTiming();
  }

  /** Whether the owner may stop reporting spans, until it calls {@link #visit}. */
  public boolean hasEnough() {
    return visiting ? leftOnVisit <= 0 : spans >= FIRST_SPANS;
  }

  /** Spans are reported again. The thread has had so many in all, seen or not. */
  public void visit(long spansSoFar) {
    visiting = true;
    timing = false;
    leftOnVisit = TIMED_ON_VISIT;
    skip = UNTIMED_ON_VISIT;
    weight = Math.max(0, spansSoFar - spans + UNTIMED_ON_VISIT) / TIMED_ON_VISIT + 1;
  }

  /** The thread has ended. The spans since the last sample are taken to be of the mean length. */
  public void finish(long allSpans) {
    double scale = spans > 0 && allSpans > 0 ? allSpans / spans : 1;
    cpu *= scale;
    stalled *= scale;
    spans *= scale;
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
    boolean event = worked >= EVENT_CPU_NANOS && worked * spans > RARE * (cpu + events);
    events += event ? worked : 0;
    cpu += event ? 0 : worked * weight;
    sampledCpu += worked;
    samples++;
    if (wall - worked > STALL_NANOS) {
      stalled += (wall - worked) * (event ? 1 : weight);
      stalls++;
    }
    timing = false;
    spans += weight;
    leftOnVisit--;
    skip = visiting ? 1 : nextStride();
    weight = visiting ? weight : skip;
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
    return events + Math.round(cpu);
  }

  /** CPU time plus, if the thread stalls more often than a scheduler would make it, its waits. */
  public long wallNanos() {
    long slice = stalls * SPANS_PER_STALL > samples ? TIME_SLICE_NANOS : MIN_TIME_SLICE_NANOS;
    boolean waits = stalls >= MIN_STALLS && stalls * slice > sampledCpu;
    return cpuNanos() + (waits ? Math.round(stalled) : 0);
  }
}
