package flowopt.adaptive;

import java.util.function.LongSupplier;

/**
 * Filters on a clock that moves only when one is evaluated or the clock is read. The row is the one
 * last given to {@link #show}, with a bit for each filter that drops it.
 */
public final class CountedFilters implements Filters<CountedFilters>, LongSupplier {
  private final double readNanos;
  private double[] costs;
  private long row;
  private boolean dropped;
  private double now;
  private double needed;

  public CountedFilters(double[] costs, double readNanos) {
    this.costs = costs;
    this.readNanos = readNanos;
  }

  public Pipeline<CountedFilters> pipeline(Policy policy, Tuning tuning, long seed) {
    return new Pipeline<>(size(), this, new Adaptivity(policy, tuning, this, seed));
  }

  public int size() {
    return costs.length;
  }

  public void setCosts(double[] costs) {
    this.costs = costs;
  }

  public CountedFilters show(long nextRow) {
    row = nextRow;
    dropped = false;
    return this;
  }

  @Override
  public boolean passes(int filter, CountedFilters ignored) {
    return passes(filter);
  }

  public boolean passes(int filter) {
    boolean passes = (row >>> filter & 1) == 0;
    now += costs[filter];
    needed += dropped ? 0 : costs[filter];
    dropped |= !passes;
    return passes;
  }

  @Override
  public long getAsLong() {
    now += readNanos;
    return Math.round(now);
  }

  /** All the time so far, without the charge for reading it. */
  public double spent() {
    return now;
  }

  /** The part of {@link #spent} that went on rows not yet dropped. The rest is overhead. */
  public double needed() {
    return needed;
  }
}
