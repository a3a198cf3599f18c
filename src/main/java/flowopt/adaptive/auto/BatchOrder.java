package flowopt.adaptive.auto;

import flowopt.adaptive.ProfileWindow;
import flowopt.ordering.Precedence;
import java.util.Arrays;
import java.util.function.LongSupplier;

/** Orders filters that work on whole batches, by the default policy's solver on sampled rows. */
public final class BatchOrder {
  public static final int MOST_FILTERS = WindowSolver.MOST_EXACT;

  private static final int SAMPLE_ROWS = 128;

  /** The times of so few rows are rough, so a new order must save this share. */
  private static final double LEAST_GAIN = 0.1;

  /** Tells which of some rows of a batch a filter drops. */
  public interface Trial<E extends Exception> {
    boolean[] drops(int filter, int[] rows) throws E;
  }

  private final Precedence precedence;
  private final LongSupplier clock;
  private final ProfileWindow window = new ProfileWindow(2 * SAMPLE_ROWS);
  private final double[] latest;
  private final double[] costs;
  private int[] order;

  /** The filters' own order must be legal. The clock counts nanoseconds. */
  public BatchOrder(Precedence precedence, LongSupplier clock) {
    this.precedence = precedence;
    this.clock = clock;
    order = precedence.initialOrder();
    costs = new double[order.length];
    latest = new double[order.length];
    Arrays.fill(latest, Double.MAX_VALUE);
  }

  /**
   * Returns the order for the rows to come. No filter is tried on a row that one of its
   * predecessors drops.
   */
  public <E extends Exception> int[] learn(int batchRows, Trial<E> trial) throws E {
    if (precedence.pairCount() == order.length * (order.length - 1) / 2) {
      return order;
    }
    long[] profiles = new long[Math.min(batchRows, SAMPLE_ROWS)];
    for (int filter = 0; filter < order.length; filter++) {
      profile(filter, profiles, batchRows, trial);
    }
    for (long profile : profiles) {
      window.add(profile);
    }
    WindowSolver solver = new WindowSolver(window, costs);
    int[] best = solver.exact(precedence);
    order = solver.cost(best) < (1 - LEAST_GAIN) * solver.cost(order) ? best : order;
    return order;
  }

  private <E extends Exception> void profile(
      int filter, long[] profiles, int batchRows, Trial<E> trial) throws E {
    long[] before = precedence.ancestors(filter).toLongArray();
    int[] places = new int[profiles.length];
    int count = 0;
    for (int place = 0; place < profiles.length; place++) {
      places[count] = place;
      count += before.length == 0 || (profiles[place] & before[0]) == 0 ? 1 : 0;
    }
    if (count == 0) {
      return;
    }
    int[] rows = new int[count];
    Arrays.setAll(rows, i -> places[i] * batchRows / profiles.length);
    long began = clock.getAsLong();
    boolean[] dropped = trial.drops(filter, rows);
    double nanos = (double) (clock.getAsLong() - began) / count;
    // One pause of the thread must not move a filter.
    costs[filter] = Math.min(nanos, latest[filter]);
    latest[filter] = nanos;
    for (int i = 0; i < count; i++) {
      profiles[places[i]] |= dropped[i] ? 1L << filter : 0;
    }
  }
}
