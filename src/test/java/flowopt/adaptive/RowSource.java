package flowopt.adaptive;

import java.util.SplittableRandom;

/**
 * Random rows with a bit for each filter that drops them. Filters come in groups, as in the paper:
 * those of one group mostly look at the same hidden number, and so drop much the same rows.
 */
public final class RowSource {
  private static final double LEAST_NANOS = 20;
  private static final double MOST_NANOS = 1000;
  private static final double MOST_DROP_RATE = 0.7;
  private static final double SPREAD_IN_GROUP = 0.2;
  private static final double AGREEMENT = 0.9;
  private static final int GROUP_SIZE = 4;

  private final double[] dropRates;
  private final int[] groups;
  private final double[] hidden;

  public RowSource(int filters, boolean correlated, SplittableRandom random) {
    int groupCount = correlated ? Math.max(2, filters / GROUP_SIZE) : filters;
    double[] groupRates = random.doubles(groupCount, 0, MOST_DROP_RATE).toArray();
    dropRates = new double[filters];
    groups = new int[filters];
    hidden = new double[groupCount];
    for (int filter = 0; filter < filters; filter++) {
      groups[filter] = correlated ? random.nextInt(groupCount) : filter;
      dropRates[filter] =
          groupRates[groups[filter]] * random.nextDouble(1 - SPREAD_IN_GROUP, 1 + SPREAD_IN_GROUP);
    }
  }

  /** Times from that of a comparison to that of a regular expression, even on a log scale. */
  public static double[] costs(int filters, SplittableRandom random) {
    return random
        .doubles(filters, Math.log(LEAST_NANOS), Math.log(MOST_NANOS))
        .map(log -> Math.rint(Math.exp(log)))
        .toArray();
  }

  public long next(SplittableRandom random) {
    for (int group = 0; group < hidden.length; group++) {
      hidden[group] = random.nextDouble();
    }
    long row = 0;
    for (int filter = 0; filter < groups.length; filter++) {
      double own = random.nextDouble();
      double value = own < AGREEMENT ? hidden[groups[filter]] : (own - AGREEMENT) / (1 - AGREEMENT);
      row |= value < dropRates[filter] ? 1L << filter : 0;
    }
    return row;
  }

  public long[] rows(int count, SplittableRandom random) {
    long[] rows = new long[count];
    for (int i = 0; i < count; i++) {
      rows[i] = next(random);
    }
    return rows;
  }
}
