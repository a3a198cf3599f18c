package flowopt.adaptive;

/** The settings of the paper's four policies. The default policy needs none. */
public final class Tuning {
  public static final Tuning DEFAULT = new Tuning(0.01, 500, 0.9);

  public final double profileChance;
  public final int window;
  public final double alpha;

  /**
   * Checks and holds the settings.
   *
   * @param profileChance the share of dropped rows that are profiled
   * @param window how many profiles are remembered
   * @param alpha a filter keeps its place while it is at least this share as good as a later one
   */
  public Tuning(double profileChance, int window, double alpha) {
    if (!(profileChance > 0 && profileChance <= 1 && window > 0 && alpha > 0 && alpha <= 1)) {
      throw new IllegalArgumentException(
          "the chance and alpha must be above 0 and at most 1, and the window at least 1");
    }
    this.profileChance = profileChance;
    this.window = window;
    this.alpha = alpha;
  }
}
