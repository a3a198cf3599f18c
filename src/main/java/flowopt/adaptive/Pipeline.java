package flowopt.adaptive;

import java.util.OptionalDouble;

/**
 * Runs rows through filters until one drops them, in an order that a policy keeps revising. Most
 * rows cost two counter updates on top of the filters themselves.
 */
public final class Pipeline<R> {
  /** A profile is one bit for each filter, in a long. */
  public static final int MAX_FILTERS = Long.SIZE;

  private final Filters<R> filters;
  private final Lineup lineup;
  private final Costs costs;
  private final Reorderer reorderer;
  private final int[] order;
  private final long[] ends;
  private int rowsToVisit;
  private long extraTests;

  /** Starts with the filters in the order of their numbers. */
  public Pipeline(int size, Filters<R> filters, Adaptivity adaptivity) {
    if (size < 1 || size > MAX_FILTERS) {
      throw new IllegalArgumentException(size + " filters: there must be 1 to " + MAX_FILTERS);
    }
    this.filters = filters;
    lineup = new Lineup(size);
    order = lineup.filters;
    ends = lineup.ends;
    costs = new Costs(size, adaptivity.clock);
    reorderer = adaptivity.start(lineup, costs);
    rowsToVisit = reorderer.nextVisit();
  }

  /** Whether the row passes every filter. If it does, it has met each exactly once. */
  public boolean passes(R row) {
    return (--rowsToVisit > 0 ? run(row) : visit(row)) == order.length;
  }

  private int run(R row) {
    int position = 0;
    while (position < order.length && filters.passes(order[position], row)) {
      position++;
    }
    ends[position]++;
    return position;
  }

  private int visit(R row) {
    boolean timed = reorderer.timesVisit();
    int position = timed ? runTimed(row) : run(row);
    reorderer.visit(
        position,
        filter -> {
          extraTests++;
          return !(timed ? passesTimed(filter, row) : filters.passes(filter, row));
        });
    rowsToVisit = reorderer.nextVisit();
    return position;
  }

  private int runTimed(R row) {
    int position = 0;
    while (position < order.length && passesTimed(order[position], row)) {
      position++;
    }
    ends[position]++;
    return position;
  }

  private boolean passesTimed(int filter, R row) {
    long start = costs.now();
    boolean passes = filters.passes(filter, row);
    costs.record(filter, costs.now() - start);
    return passes;
  }

  public int[] order() {
    return order.clone();
  }

  public long rows() {
    lineup.tally();
    return lineup.rows();
  }

  /** The rows that got as far as the filter. */
  public long tested(int filter) {
    lineup.tally();
    return lineup.tested(filter);
  }

  /** The rows that this filter was the first to drop. */
  public long dropped(int filter) {
    lineup.tally();
    return lineup.dropped(filter);
  }

  /** The filter's recent time for one row, if it was ever timed. */
  public OptionalDouble nanos(int filter) {
    return costs.isMeasured(filter) ? OptionalDouble.of(costs.of(filter)) : OptionalDouble.empty();
  }

  public long reorders() {
    return lineup.changes();
  }

  /** The evaluations made only to learn, on rows that were dropped already. */
  public long extraTests() {
    return extraTests;
  }
}
