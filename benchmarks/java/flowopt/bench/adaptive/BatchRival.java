package flowopt.bench.adaptive;

import flowopt.adaptive.CountedFilters;
import java.util.stream.IntStream;

/**
 * A vectorized engine's way: one order for a whole batch. Such an engine reads the clock a few
 * times a batch, so its timings here are exact and free.
 */
abstract class BatchRival implements Runnable {
  final CountedFilters filters;
  final double[] time;
  final long[] dropped;
  int[] order;
  private final int batchRows;
  private int rows;

  BatchRival(CountedFilters filters, int batchRows) {
    this.filters = filters;
    this.batchRows = batchRows;
    order = IntStream.range(0, filters.size()).toArray();
    time = new double[order.length];
    dropped = new long[order.length];
  }

  abstract void endBatch();

  @Override
  public void run() {
    for (int filter : order) {
      double start = filters.spent();
      boolean passes = filters.passes(filter);
      time[filter] += filters.spent() - start;
      if (!passes) {
        dropped[filter]++;
        break;
      }
    }
    if (++rows % batchRows == 0) {
      endBatch();
    }
  }
}
