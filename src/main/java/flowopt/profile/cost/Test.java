package flowopt.profile.cost;

/** One reason for which a step drops rows: a term of a filter, or all of any other step. */
public final class Test {
  private final String label;
  private final double selectivity;
  private final double nanos;

  /** Whether the selectivity is the user's "what if". */
  final boolean isSupposed;

  Test(String label, double selectivity, double nanos) {
    this(label, selectivity, nanos, false);
  }

  private Test(String label, double selectivity, double nanos, boolean isSupposed) {
    this.isSupposed = isSupposed;
    this.label = label;
    this.selectivity = selectivity;
    this.nanos = nanos;
  }

  /** Under a label that no table of joint counts has, so that none overrules it. */
  Test supposed() {
    return new Test(label + "#supposed", selectivity, nanos, true);
  }

  /** This test behind another step that has dropped the rows which fail it. */
  public Test alreadyMade() {
    return new Test(label + "#again", 1, nanos, isSupposed);
  }

  public boolean drops() {
    return selectivity < 1;
  }

  Test scaled(double factor) {
    return new Test(label, selectivity, nanos * factor, isSupposed);
  }

  /** The test's name in a table of joint counts. It stays the same wherever the test moves. */
  public String label() {
    return label;
  }

  /** Output rows per input row, where nothing is known of the tests before it. */
  double selectivity() {
    return selectivity;
  }

  /** Paid only for the rows that passed the step's earlier tests. */
  double nanos() {
    return nanos;
  }
}
