package flowopt.bench;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** The middle and the ends of repeated measurements. */
public record Spread(double median, double lowest, double highest) {
  public static Spread of(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    int last = sorted.length - 1;
    return new Spread((sorted[last / 2] + sorted[sorted.length / 2]) / 2, sorted[0], sorted[last]);
  }

  /** As "median (lowest to highest)", each in a format such as {@code %.2f}. */
  public String format(String number) {
    String pattern = lowest == highest ? number : number + " (" + number + " to " + number + ")";
    return String.format(Locale.ROOT, pattern, median, lowest, highest);
  }
}
