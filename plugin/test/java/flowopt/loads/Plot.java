package flowopt.loads;

import flowopt.databases.Dbms;
import flowopt.differential.Dice;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * What all parts of one random load agree on.
 *
 * @param hostile whether its types, values and tables are chosen to trip the accelerator
 * @param keyCount the rows' numbers are below this
 * @param distinctKeys whether each key comes once, in one spelling, in the stream and the tables
 * @param failures about how many rows hold a value that the database refuses
 * @param changePercent how often a value differs from the stored one
 * @param traits words that describe the load, for the report
 */
record Plot(
    Dice dice,
    Dbms dbms,
    boolean hostile,
    int rows,
    int keyCount,
    boolean distinctKeys,
    int failures,
    int changePercent,
    Set<String> traits) {

  void note(String trait) {
    traits.add(trait);
  }

  /** Notes the trait if it comes about. */
  boolean has(String trait, int percent) {
    boolean has = dice.percent(percent);
    if (has) {
      note(trait);
    }
    return has;
  }

  boolean failsHere() {
    return dice.between(1, Math.max(rows, 1)) <= failures;
  }

  /** What to add to a row's number to get a value's. */
  int change() {
    return dice.percent(changePercent) ? dice.between(1, 3) : 0;
  }

  IntFunction<Object> spelling(Kind kind) {
    int odd = hostile && !distinctKeys ? dice.oneOf(2, 15, 50) : 0;
    int nulls = hostile && !distinctKeys ? dice.oneOf(0, 0, 5) : 0;
    return n -> dice.percent(nulls) ? null : dice.percent(odd) ? kind.odd(n, dice) : kind.plain(n);
  }
}
