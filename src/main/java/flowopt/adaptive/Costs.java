package flowopt.adaptive;

import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * The measured time of each filter. One pause of the thread would outweigh thousands of honest
 * samples, so samples are averaged in blocks, each without its slowest. Blocks start short, and the
 * first ones are forgotten at once, because code that is not compiled yet is slow too.
 */
final class Costs {
  private static final int FIRST_BLOCK = 2;
  private static final int FULL_BLOCK = 32;
  private static final int CALIBRATION_READS = 64;

  /** Keeps a filter that is too quick for the clock from looking infinitely good. */
  private static final double LEAST_NANOS = 1;

  private final LongSupplier clock;
  private final double[] nanos;
  private final Block[] blocks;
  private double readNanos;
  private int blocksDone;

  private static final class Block {
    int length = FIRST_BLOCK;
    int count;
    long sum;
    long slowest;
    long latest;
  }

  Costs(int size, LongSupplier clock) {
    this.clock = clock;
    nanos = new double[size];
    Arrays.fill(nanos, LEAST_NANOS);
    blocks = new Block[size];
    forget();
    calibrate();
  }

  long now() {
    return clock.getAsLong();
  }

  double of(int filter) {
    return nanos[filter];
  }

  /** The time for a row that meets every filter. */
  double total() {
    double total = 0;
    for (double one : nanos) {
      total += one;
    }
    return total;
  }

  /** Whether {@link #of} rests on any sample. */
  boolean isMeasured(int filter) {
    return blocks[filter].length > FIRST_BLOCK || blocks[filter].count > 0;
  }

  /** Whether it rests on a block after the first, whose samples meet the coldest caches. */
  boolean isSettled(int filter) {
    return blocks[filter].length > 2 * FIRST_BLOCK;
  }

  /** The last sample, with the reading of the clock still in it. */
  double latest(int filter) {
    return (double) blocks[filter].latest;
  }

  double readNanos() {
    return readNanos;
  }

  /** Lets the next samples replace the estimates, as at the start. */
  void forget() {
    Arrays.setAll(blocks, filter -> new Block());
  }

  double[] snapshot() {
    return nanos.clone();
  }

  /** Takes the difference between two readings of the clock around one evaluation. */
  void record(int filter, long elapsed) {
    if (!isMeasured(filter)) {
      nanos[filter] = net((double) elapsed);
    }
    Block block = blocks[filter];
    block.latest = elapsed;
    block.sum += elapsed;
    block.slowest = Math.max(block.slowest, elapsed);
    if (++block.count == block.length) {
      double mean = net((double) (block.sum - block.slowest) / (block.count - 1));
      nanos[filter] = block.length < FULL_BLOCK ? mean : (nanos[filter] + mean) / 2;
      block.length = Math.min(2 * block.length, FULL_BLOCK);
      block.count = 0;
      block.sum = 0;
      block.slowest = 0;
      // Reading the clock gets cheaper as it is compiled, so look again, ever more rarely.
      if (Integer.bitCount(++blocksDone) == 1) {
        calibrate();
      }
    }
  }

  private double net(double elapsed) {
    return Math.max(LEAST_NANOS, elapsed - readNanos);
  }

  private void calibrate() {
    long first = now();
    long previous = first;
    long slowest = 0;
    for (int read = 0; read < CALIBRATION_READS; read++) {
      long next = now();
      slowest = Math.max(slowest, next - previous);
      previous = next;
    }
    readNanos = (double) (previous - first - slowest) / (CALIBRATION_READS - 1);
  }
}
