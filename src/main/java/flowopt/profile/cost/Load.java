package flowopt.profile.cost;

/** Some rows on their way through steps, and the work spent on them in the last one. */
public final class Load {
  private final double rows;
  private final Passed passed;
  private final double nanos;

  Load(double rows, Passed passed, double nanos) {
    this.rows = rows;
    this.passed = passed;
    this.nanos = nanos;
  }

  public double rows() {
    return rows;
  }

  Passed passed() {
    return passed;
  }

  public double nanos() {
    return nanos;
  }

  /** As many rows, with the same history. */
  public Load of(double otherRows) {
    return new Load(otherRows, passed, nanos);
  }
}
