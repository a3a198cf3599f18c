package flowopt.profile;

/** How far a full-size row count can be trusted, from the best to the worst. */
public enum Basis {
  /** Every row was counted. */
  EXACT,
  /** Scaled up from a sample. */
  ESTIMATED,
  /** A source was cut short and its size is not known: the count is a lower bound. */
  UNKNOWN;

  public Basis orWorse(Basis other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
