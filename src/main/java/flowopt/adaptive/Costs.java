package flowopt.adaptive;

import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * The measured time of each filter. One pause of the thread would outweigh thousands of honest
 * samples, so samples are averaged in blocks, each without its slowest. Blocks start short, and the
 * first ones are forgotten at once, because code that is not compiled yet is slow too.
 */
public final class Costs {
  private static final int FIRST_BLOCK = 2;
  private static final int FULL_BLOCK = 32;

  /** Keeps a filter from looking infinitely good on a clock that stands still. */
  private static final double LEAST_NANOS = 1;

  /** Times under this part of a reading of the clock are noise, and count as equal. */
  private static final double LEAST_READINGS = 0.25;

  private final LongSupplier clock;
  private final Samples[] filters;

  /** Of nothing but the clock. */
  private final Samples readings = new Samples();

  private static final class Samples {
    int length = FIRST_BLOCK;
    int count;
    long sum;
    long slowest;
    long latest;
    double mean;

    boolean isEmpty() {
      return length == FIRST_BLOCK && count == 0;
    }

    /** Returns whether that ended a block. */
    boolean add(long elapsed) {
      mean = isEmpty() ? (double) elapsed : mean;
      latest = elapsed;
      sum += elapsed;
      slowest = Math.max(slowest, elapsed);
      if (++count < length) {
        return false;
      }
      double ofBlock = (double) (sum - slowest) / (count - 1);
      mean = length < FULL_BLOCK ? ofBlock : (mean + ofBlock) / 2;
      startBlock(Math.min(2 * length, FULL_BLOCK));
      return true;
    }

    void startBlock(int newLength) {
      length = newLength;
      count = 0;
      sum = 0;
      slowest = 0;
    }
  }

  public Costs(int size, LongSupplier clock) {
    this.clock = clock;
    filters = new Samples[size];
    Arrays.setAll(filters, filter -> new Samples());
    for (int i = 0; i < FIRST_BLOCK; i++) {
      timeTheClock();
    }
  }

  long now() {
    return clock.getAsLong();
  }

  public double of(int filter) {
    double least = Math.max(LEAST_NANOS, LEAST_READINGS * readings.mean);
    return Math.max(least, filters[filter].mean - readings.mean);
  }

  /** The time for a row that meets every filter. */
  public double total() {
    double total = 0;
    for (int filter = 0; filter < filters.length; filter++) {
      total += of(filter);
    }
    return total;
  }

  /** Whether {@link #of} rests on any sample. */
  boolean isMeasured(int filter) {
    return !filters[filter].isEmpty();
  }

  /** Whether the samples are past the short blocks, each of which replaces the estimate. */
  public boolean isSettled(int filter) {
    return filters[filter].length == FULL_BLOCK;
  }

  /** The last sample, with the reading of the clock still in it. */
  public double latest(int filter) {
    return (double) filters[filter].latest;
  }

  public double readNanos() {
    return readings.mean;
  }

  /** Lets the next samples replace the estimates, as at the start. */
  public void forget() {
    for (Samples samples : filters) {
      samples.startBlock(FIRST_BLOCK);
    }
  }

  public double[] snapshot() {
    double[] nanos = new double[filters.length];
    Arrays.setAll(nanos, this::of);
    return nanos;
  }

  /** Takes the difference between two readings of the clock around one evaluation. */
  public void record(int filter, long elapsed) {
    // From here, so that the clock is timed in code that is as far compiled as the filters' timing.
    if (filters[filter].add(elapsed)) {
      timeTheClock();
    }
  }

  private void timeTheClock() {
    long start = now();
    readings.add(now() - start);
  }
}
