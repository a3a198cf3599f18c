package flowopt.bench.adaptive;

import flowopt.adaptive.CountedFilters;
import flowopt.adaptive.Hindsight;
import flowopt.bench.adaptive.Workload.Phase;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one contender spent on each block of one stream.
 *
 * @param spent everything
 * @param needed without the profiling and the readings of the clock
 * @param best what the best order for the block's phase would have spent
 */
record Trace(double[] spent, double[] needed, double[] best, int phases) {
  static final int BLOCK_ROWS = 500;

  /** About what System.nanoTime takes. */
  private static final double CLOCK_NANOS = 25;

  /** An order has caught up with a change once a block costs no more than this times the best. */
  private static final double CAUGHT_UP = 1.1;

  static double[] bestBlocks(List<Phase> phases) {
    double[] best = new double[Workload.ROWS / BLOCK_ROWS];
    int index = 0;
    for (Phase phase : phases) {
      for (long row : phase.rows()) {
        best[index++ / BLOCK_ROWS] += Hindsight.cost(phase.best(), row, phase.costs());
      }
    }
    return best;
  }

  static Trace run(Contender contender, List<Phase> phases, double[] best, long seed) {
    CountedFilters filters = new CountedFilters(phases.get(0).costs(), CLOCK_NANOS);
    Runnable handleRow = contender.start().apply(filters, seed);
    Trace trace = new Trace(new double[best.length], new double[best.length], best, phases.size());
    int block = 0;
    for (Phase phase : phases) {
      filters.setCosts(phase.costs());
      for (int start = 0; start < phase.rows().length; start += BLOCK_ROWS) {
        double spent = filters.spent();
        double needed = filters.needed();
        for (int i = start; i < start + BLOCK_ROWS; i++) {
          filters.show(phase.rows()[i]);
          handleRow.run();
        }
        trace.spent[block] = filters.spent() - spent;
        trace.needed[block++] = filters.needed() - needed;
      }
    }
    return trace;
  }

  /** Percent above the best orders in hindsight, everything counted. */
  double excess() {
    return excess(0, Workload.ROWS);
  }

  double excess(int firstRow, int rows) {
    int from = firstRow / BLOCK_ROWS;
    int to = from + rows / BLOCK_ROWS;
    return 100 * (Arrays.stream(spent, from, to).sum() / Arrays.stream(best, from, to).sum() - 1);
  }

  /** The part of the excess that went on learning. */
  double overhead() {
    return 100 * (sum(spent) - sum(needed)) / sum(best);
  }

  /** How well the order converges: its excess in the last quarter of each phase, learning aside. */
  double settledExcess() {
    int length = best.length / phases;
    int[] late =
        IntStream.range(0, best.length).filter(i -> i % length >= length * 3 / 4).toArray();
    double lateNeeded = Arrays.stream(late).mapToDouble(i -> needed[i]).sum();
    return 100 * (lateNeeded / Arrays.stream(late).mapToDouble(i -> best[i]).sum() - 1);
  }

  /** For each change, the rows until the order caught up, or the whole phase if it never did. */
  IntStream rowsToAdapt() {
    int length = best.length / phases;
    return IntStream.range(1, phases)
        .map(
            phase -> {
              int block = phase * length;
              while (block < (phase + 1) * length - 1 && needed[block] > CAUGHT_UP * best[block]) {
                block++;
              }
              return (block - phase * length + 1) * BLOCK_ROWS;
            });
  }

  private static double sum(double[] values) {
    return Arrays.stream(values).sum();
  }
}
