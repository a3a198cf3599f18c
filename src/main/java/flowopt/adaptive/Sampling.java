package flowopt.adaptive;

import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/** Picks rows at random, and completes their profiles. */
public final class Sampling {
  private Sampling() {}

  /** The distance to the next row when each is picked by chance, without a draw for every row. */
  public static int gap(SplittableRandom random, double chance) {
    return chance >= 1 ? 1 : (int) (1 + Math.log(1 - random.nextDouble()) / Math.log1p(-chance));
  }

  /** One bit for each filter that drops a row which was first dropped at the position. */
  public static long profile(int[] order, int position, IntPredicate drops) {
    long profile = position < order.length ? 1L << order[position] : 0;
    for (int later = position + 1; later < order.length; later++) {
      profile |= drops.test(order[later]) ? 1L << order[later] : 0;
    }
    return profile;
  }

  /** The position at which the order drops a profiled row, or its length if it does not. */
  public static int end(int[] order, long profile) {
    int position = 0;
    while (position < order.length && !drops(profile, order[position])) {
      position++;
    }
    return position;
  }

  public static boolean drops(long profile, int filter) {
    return (profile >>> filter & 1) != 0;
  }
}
