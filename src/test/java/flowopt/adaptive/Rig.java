package flowopt.adaptive;

import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** A pipeline over counted filters, with a clock that is free to read. */
public final class Rig {
  /** Profiles every dropped row, and tolerates no violation. */
  public static final Tuning EAGER = new Tuning(1, 1000, 1);

  public final CountedFilters filters;
  public final Pipeline<CountedFilters> pipeline;

  public Rig(Policy policy, Tuning tuning, double... costs) {
    filters = new CountedFilters(costs, 0);
    pipeline = filters.pipeline(policy, tuning, 1);
  }

  /** Runs the rows, and returns the mean time that each took, everything counted. */
  public double run(long[] rows) {
    double before = filters.spent();
    for (long row : rows) {
      pipeline.passes(filters.show(row));
    }
    return (filters.spent() - before) / rows.length;
  }

  /** Rows drawn at random from those given. */
  public static long[] drawn(int count, long... kinds) {
    SplittableRandom random = new SplittableRandom(count);
    return LongStream.generate(() -> kinds[random.nextInt(kinds.length)]).limit(count).toArray();
  }
}
