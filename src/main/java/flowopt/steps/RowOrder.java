package flowopt.steps;

/** How much of the order of its rows something depends on. Declared from least to most. */
public enum RowOrder {
  UNSEEN,
  /** Only the order by the keys of the sort upstream, not the order of its ties. */
  BY_KEY,
  /** Another order of ties gives rows in another order, or a floating sum another rounding. */
  SEEN,
  /** Another order of ties gives other values or other rows. */
  DECISIVE;

  public RowOrder or(RowOrder other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
