package flowopt.profile.measure;

import java.util.Map;
import java.util.NavigableMap;
import java.util.function.DoubleUnaryOperator;

/**
 * Extrapolates how many rows a grouping or de-duplicating step writes. That is no fixed share of
 * its input: with 100,000 keys it is 95% of 10,000 rows and 10% of a million.
 */
final class GroupCount {
  private static final int BISECTIONS = 100;

  /** At these rates a sample has used up a negligible part of the keys, or all of them. */
  private static final double MIN_RATE = 1e-9;

  private static final double MAX_RATE = 1e9;

  private GroupCount() {}

  /**
   * Two curves fit the two largest samples: one that levels off, as for a fixed set of keys, and a
   * power law, as for words or customers. A third sample picks between them.
   *
   * @param groupsByRows rows written by rows read, for each sample size; not empty
   */
  static double at(double rows, NavigableMap<Long, Long> groupsByRows) {
    Map.Entry<Long, Long> large = groupsByRows.lastEntry();
    Map.Entry<Long, Long> small = groupsByRows.lowerEntry(large.getKey());
    double scale = rows / large.getKey();
    if (small == null || small.getValue() == 0 || large.getValue() == 0) {
      return large.getValue() * scale;
    }
    double share = (double) small.getKey() / large.getKey();
    double groupShare = Math.min(1, Math.max(share, (double) small.getValue() / large.getValue()));
    DoubleUnaryOperator curve = levellingOff(share, groupShare);
    Map.Entry<Long, Long> third = groupsByRows.lowerEntry(small.getKey());
    if (third != null) {
      DoubleUnaryOperator power = x -> Math.pow(x, Math.log(groupShare) / Math.log(share));
      double x = (double) third.getKey() / large.getKey();
      double y = (double) third.getValue() / large.getValue();
      if (Math.abs(power.applyAsDouble(x) - y) < Math.abs(curve.applyAsDouble(x) - y)) {
        curve = power;
      }
    }
    return large.getValue() * curve.applyAsDouble(scale);
  }

  /** Through (0, 0), (x, y) and (1, 1): the distinct keys among rows that draw them at random. */
  private static DoubleUnaryOperator levellingOff(double x, double y) {
    double low = MIN_RATE;
    double high = MAX_RATE;
    for (int i = 0; i < BISECTIONS; i++) {
      double rate = Math.sqrt(low * high);
      if (distinct(rate, x) < y) {
        low = rate;
      } else {
        high = rate;
      }
    }
    double rate = low;
    return scale -> distinct(rate, scale);
  }

  private static double distinct(double rate, double rows) {
    return Math.expm1(-rate * rows) / Math.expm1(-rate);
  }
}
