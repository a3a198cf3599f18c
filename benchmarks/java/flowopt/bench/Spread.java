package flowopt.bench;

import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The middle and the ends of repeated measurements. */
public record Spread(double median, double lowest, double highest) {
  public static Spread of(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    int last = sorted.length - 1;
    return new Spread((sorted[last / 2] + sorted[sorted.length / 2]) / 2, sorted[0], sorted[last]);
  }

  public static Spread of(double... values) {
    return of(DoubleStream.of(values));
  }

  /** Of the ratios within each round, which cancels what slowed a whole round down. */
  public static Spread ofRatios(double[] above, double[] below) {
    return of(IntStream.range(0, above.length).mapToDouble(round -> above[round] / below[round]));
  }

  @Override
  public String toString() {
    return format("%.2f");
  }

  /** As "median (lowest to highest)", each in a format such as {@code %.2f}. */
  public String format(String number) {
    String pattern = lowest == highest ? number : number + " (" + number + " to " + number + ")";
    return String.format(Locale.ROOT, pattern, median, lowest, highest);
  }
}
