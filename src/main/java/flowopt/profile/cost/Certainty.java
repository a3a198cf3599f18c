package flowopt.profile.cost;

/** How much is known of what a step costs. */
public enum Certainty {
  /** It was timed. */
  MEASURED,
  /** Its lookups and round trips were timed. The server's work on its writes is a typical one. */
  PRICED,
  /**
   * It was not timed. The planner takes the typical cost of its type, and nobody should quote it.
   */
  UNKNOWN
}
