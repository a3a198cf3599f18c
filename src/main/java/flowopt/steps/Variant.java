package flowopt.steps;

/**
 * Other settings for a step, which its declaration can offer. Whether they are safe is not its say.
 */
public enum Variant {
  /** A Database lookup that remembers its results. */
  CACHED,
  /** A Stream lookup that does not preserve memory. */
  UNPACKED,
  /** A Stream lookup in place of a Merge join, which keeps the rows without a partner too. */
  LOOKUP
}
