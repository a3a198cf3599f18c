package flowopt.profile.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;

/**
 * The one test of "faster beyond noise". A holder and a challenger are timed in turn, and each
 * round gives the ratio of their times, which a drifting machine leaves alone. The challenger is
 * faster if the whole 98% confidence interval of the mean logarithm (Student's t) lies above {@link
 * #MARGIN}.
 */
public final class Rounds {
  /** A smaller gain is worth no change, however sure. */
  public static final double MARGIN = 1.03;

  /**
   * Student's t at 99%, for two rounds and more. It is strict, since it is asked after every round.
   */
  private static final double[] T = {31.82, 6.96, 4.54, 3.75, 3.36, 3.14, 3.00};

  public static final int MOST = T.length + 1;

  /** Rounds that agree more closely than this do so by chance. */
  private static final double LEAST_SPREAD = 0.02;

  private final List<Double> ratios;

  /** Each is the holder's time over the challenger's in one round. */
  public Rounds(List<Double> ratios) {
    this.ratios = new ArrayList<>(ratios);
  }

  /**
   * Times both until the challenger has won or cannot win, or time is up. There are two rounds at
   * least, and the two take turns at going first. Both must be warm.
   */
  public static Rounds run(
      DoubleSupplier holder, DoubleSupplier challenger, BooleanSupplier hasTime) {
    Rounds rounds = new Rounds(new ArrayList<>());
    do {
      boolean holderFirst = rounds.count() % 2 == 0;
      double first = Math.max(1, (holderFirst ? holder : challenger).getAsDouble());
      double second = Math.max(1, (holderFirst ? challenger : holder).getAsDouble());
      rounds.ratios.add(holderFirst ? first / second : second / first);
    } while (rounds.count() < 2 || (rounds.isOpen() && hasTime.getAsBoolean()));
    return rounds;
  }

  /** From the fourth round on, it must be set to win if the rounds that are left go alike. */
  private boolean isOpen() {
    double hope = count() < 3 ? atMost() : count() == 3 ? ratio() : ratio() / doubt(MOST);
    return !isFaster() && hope > MARGIN && count() < MOST;
  }

  public int count() {
    return ratios.size();
  }

  /** How many times as fast the challenger was: the geometric mean of the rounds. */
  public double ratio() {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(0));
  }

  /** The least {@link #ratio} that the spread of the rounds leaves likely. */
  public double atLeast() {
    return ratio() / doubt(count());
  }

  private double atMost() {
    return ratio() * doubt(count());
  }

  public boolean isFaster() {
    return atLeast() > MARGIN;
  }

  public boolean isSlower() {
    return atMost() < 1 / MARGIN;
  }

  /** The factor that so many rounds of the present spread leave open. One has no spread. */
  private double doubt(int rounds) {
    if (count() < 2) {
      return Double.POSITIVE_INFINITY;
    }
    double mean = ratio();
    double squares = ratios.stream().mapToDouble(each -> Math.pow(Math.log(each / mean), 2)).sum();
    double spread = Math.max(LEAST_SPREAD, Math.sqrt(squares / (count() - 1)));
    return Math.exp(T[Math.min(rounds, MOST) - 2] * spread / Math.sqrt(rounds));
  }
}
