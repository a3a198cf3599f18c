package flowopt.adaptive.auto;

import flowopt.adaptive.Lineup;
import flowopt.adaptive.ProfileWindow;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a window says about an order: how many of the rows that reach each position are dropped
 * there, and which later filters might still do better. A filter is judged only on the profiles
 * that tried it. Late positions see few, so its rate over all rows counts as a few profiles more.
 */
public final class Outlook {
  /**
   * The drop rate assumed of a filter that was never tried, and how many profiles that is worth.
   */
  private static final double FIRST_GUESS = 0.35;

  private static final double FIRST_GUESS_PROFILES = 6;

  private static final double OVERALL_RATE_PROFILES = 3;

  /** A rate could be this much higher, over the square root of the profiles that it rests on. */
  private static final double DOUBT = 0.25;

  public final int[] order;

  /** By position, the share of the arriving rows that is dropped. Never 0. */
  final double[] rates;

  /** By position, the later filters that would be better there if their rate is a little higher. */
  final long[] rivals;

  private final ProfileWindow window;
  private final double[] costs;

  /** The indexes of the profiles that pass the filters placed so far are the first of these. */
  private final int[] remaining;

  private int left;

  /** By filter, the weight of the remaining profiles that tried it, and of those that it drops. */
  private final double[] tried;

  private final double[] dropped;

  /** The weight that makes one profile's worth of evidence among the remaining ones. */
  private double unit;

  private Outlook(ProfileWindow window, double[] costs, int @Nullable [] given) {
    this.window = window;
    this.costs = costs;
    order = new int[costs.length];
    rates = new double[costs.length];
    rivals = new long[costs.length];
    tried = new double[costs.length];
    dropped = new double[costs.length];
    left = window.size();
    remaining = new int[left];
    for (int i = 0; i < left; i++) {
      remaining[i] = i;
      count(i, window.weight(i));
    }
    place(given);
  }

  /** Puts at each position the filter that drops most of the remaining rows for its time. */
  public static Outlook greedy(ProfileWindow window, double[] costs) {
    return new Outlook(window, costs, null);
  }

  static Outlook of(int[] order, ProfileWindow window, double[] costs) {
    return new Outlook(window, costs, order);
  }

  /** The mean time for a row. */
  double cost() {
    double cost = 0;
    for (int position = order.length - 1; position >= 0; position--) {
      cost = costs[order[position]] + (1 - rates[position]) * cost;
    }
    return cost;
  }

  private void place(int @Nullable [] given) {
    long unplaced = Lineup.all(costs.length);
    double[] guesses = new double[costs.length];
    Arrays.fill(guesses, FIRST_GUESS);
    double[] estimates = new double[costs.length];
    removeDroppedBy(0);
    for (int position = 0; position < order.length; position++) {
      double guessWeight = unit * (position == 0 ? FIRST_GUESS_PROFILES : OVERALL_RATE_PROFILES);
      int best = estimate(unplaced, guesses, guessWeight, estimates);
      int holder = given == null ? best : given[position];
      order[position] = holder;
      rates[position] = estimates[holder];
      unplaced &= ~(1L << holder);
      rivals[position] = rivals(unplaced, estimates, guessWeight, rates[position] / costs[holder]);
      if (position == 0) {
        guesses = estimates.clone();
      }
      removeDroppedBy(1L << holder);
    }
  }

  /** Fills in the filters' drop rates on the remaining rows, and returns the best for its time. */
  private int estimate(long filters, double[] guesses, double guessWeight, double[] estimates) {
    int best = Long.numberOfTrailingZeros(filters);
    for (long rest = filters; rest != 0; rest &= rest - 1) {
      int filter = Long.numberOfTrailingZeros(rest);
      // Taking weights off again leaves errors of rounding.
      tried[filter] = Math.max(0, tried[filter]);
      double drops = Math.max(0, Math.min(dropped[filter], tried[filter]));
      estimates[filter] = (drops + guessWeight * guesses[filter]) / (tried[filter] + guessWeight);
      if (estimates[filter] * costs[best] > estimates[best] * costs[filter]) {
        best = filter;
      }
    }
    return best;
  }

  private long rivals(long filters, double[] estimates, double guessWeight, double dropsPerNano) {
    long found = 0;
    for (long rest = filters; rest != 0; rest &= rest - 1) {
      int filter = Long.numberOfTrailingZeros(rest);
      double lack = dropsPerNano * costs[filter] - estimates[filter];
      if (lack <= 0 || lack * lack * (tried[filter] + guessWeight) <= DOUBT * DOUBT * unit) {
        found |= 1L << filter;
      }
    }
    return found;
  }

  private void removeDroppedBy(long filters) {
    double sum = 0;
    double squares = 0;
    for (int i = left - 1; i >= 0; i--) {
      double weight = window.weight(remaining[i]);
      if ((window.profile(remaining[i]) & filters) != 0) {
        count(remaining[i], -weight);
        remaining[i] = remaining[--left];
      } else {
        sum += weight;
        squares += weight * weight;
      }
    }
    unit = sum > 0 ? squares / sum : 1;
  }

  private void count(int index, double weight) {
    add(tried, window.tried(index) & Lineup.all(costs.length), weight);
    add(dropped, window.profile(index), weight);
  }

  private static void add(double[] sums, long filters, double weight) {
    for (long rest = filters; rest != 0; rest &= rest - 1) {
      sums[Long.numberOfTrailingZeros(rest)] += weight;
    }
  }
}
