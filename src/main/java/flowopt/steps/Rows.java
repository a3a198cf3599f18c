package flowopt.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Declares what a step does to rows. Unless told otherwise, each input row gives one output row,
 * which depends on that row alone, and the order is kept.
 */
public final class Rows {
  private final StepFacts facts;

  Rows(StepFacts facts) {
    this.facts = facts;
  }

  /** Some input rows give no output. */
  public void drops() {
    facts.drops = true;
  }

  /** Some input rows give several output rows, each in an array of its own. */
  public void multiplies() {
    facts.multiplies = true;
  }

  /** The result for a row depends on its position or on other rows, for the reason given. */
  public void dependsOnSequence(String reason) {
    facts.sequenceReason = reason;
  }

  /**
   * Rows with equal keys are handled together, and apart from all others: removing every row of one
   * key changes nothing for the rest. Declare {@link #drops} too if a key's rows become one.
   */
  public void handlesByKey(List<Column> keys, Keyed keyed) {
    facts.keys = new ArrayList<>(keys);
    facts.keyed = keyed;
  }

  /** The step passes on the first row of each key, and drops the others. */
  public void keepsFirstOfKey(List<Column> keys, Keyed keyed) {
    drops();
    handlesByKey(keys, keyed);
    facts.keepsFirstOfKey = true;
  }

  /** How a step finds the rows of one key. */
  public enum Keyed {
    /** Runs of neighbours, so that the input must be sorted. */
    ADJACENT,
    /** Anywhere in the input, with keys equal only if their values are. */
    ANYWHERE
  }

  /** The result for identical keys is the same in whatever order their rows arrive. */
  public void ignoresOrderWithinKey() {
    facts.ignoresOrderWithinKey = true;
  }

  /**
   * The step is a sort that is stable while it holds at most {@code bufferRows} rows; empty if that
   * depends on free memory or a variable. The keys are the columns as they leave the step.
   */
  public void sortsBy(List<Column> keys, OptionalLong bufferRows) {
    facts.sortKeys = new ArrayList<>(keys);
    facts.sortBuffer = bufferRows;
    blocks();
  }

  /** The output comes in an order that changes with the set of rows, as from a hash table. */
  public void scramblesOrder() {
    facts.scramblesOrder = true;
  }

  /** The step takes in all its input, however much, before it writes any row. */
  public void blocks() {
    facts.blocks = true;
  }

  /** The step still uses an array after writing it, or writes one array twice. */
  public void sharesArrays() {
    facts.sharesArrays = true;
  }

  /**
   * The step only picks rows, and treats values alike if they compare equal under their flags (null
   * and empty text, 1.0 and 1.00).
   */
  public void respectsEquality() {
    facts.respectsEquality = true;
  }

  /** A source gives this many rows, as far as the file says. */
  public void expects(long count) {
    facts.expectedRows = OptionalLong.of(count);
  }
}
