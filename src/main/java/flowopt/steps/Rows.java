package flowopt.steps;

import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Declares what a step does to rows. Unless told otherwise, each input row gives one output row,
 * which depends on all the rows and on their order.
 */
public final class Rows {
  private final StepFacts facts;

  Rows(StepFacts facts) {
    this.facts = facts;
  }

  /**
   * Each row is handled on its own and in order, the fields that the step does not write go on as
   * the same objects, and no rows are no failure. Later calls can take any of that back.
   */
  public void areMapped() {
    facts.rowByRow = true;
    facts.handover = Handover.UNTOUCHED;
    mayBeNone();
  }

  /** The step does not fail for lack of rows. */
  public void mayBeNone() {
    facts.needsRows = false;
  }

  /** Without rows the step asks Kettle for the fields that the steps before it declare. */
  public void orDeclaredFields() {
    facts.needsRows = false;
    facts.asksForDeclaredFields = true;
  }

  /** The step records its rows in their order, and the order decides nothing else. */
  public void areRecorded() {
    facts.recordsOrder = true;
  }

  /** Rows wait in the step for a time that other steps may rely on. */
  public void areDelayed() {
    facts.delays = true;
  }

  /** Which rows pass, or go to which target, follows from the step's comparisons. */
  public void passBy(Logic logic) {
    facts.logic = logic;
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

  /** How much the result for identical keys depends on the order in which their rows arrive. */
  public void dependWithinKey(RowOrder order) {
    facts.orderWithinKey = order;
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

  /** The step holds so many whole rows at once that wider ones could exhaust the memory. */
  public void fillMemory() {
    facts.fillsMemory = true;
  }

  /** The step still uses an array after writing it, or writes one array twice. */
  public void sharesArrays() {
    facts.sharesArrays = true;
  }

  /** The step may read a row's fields after writing it, or write the same array again. */
  public void mayBeHeld() {
    facts.mayHoldRows = true;
  }

  /** The step uses its count of written rows, to which each hop that gets a copy of a row adds. */
  public void areCountedAsWritten() {
    facts.countsWrittenRows = true;
  }

  /** The step may add fields to an array without seeing to it that they fit. */
  public void mayUseSpareSlots() {
    facts.mayUseSpareSlots = true;
  }

  /**
   * The step reads an array beyond its fields, so that its result depends on the array's length.
   */
  public void seesSpareSlots() {
    facts.seesSpareSlots = true;
  }

  /** A source gives the rows of a query that the user wrote. */
  public void areQueried() {
    facts.isQuery = true;
  }

  /** A source gives rows in every run. */
  public void areCertain() {
    facts.givesRows = true;
  }

  /** A source gives this many rows, as far as the file says. */
  public void expects(long count) {
    facts.expectedRows = OptionalLong.of(count);
  }
}
