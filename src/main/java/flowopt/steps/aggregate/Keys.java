package flowopt.steps.aggregate;

import flowopt.steps.Column;
import flowopt.steps.Declaration;
import flowopt.steps.Rows;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import flowopt.steps.Shape.Trait;
import java.util.ArrayList;
import java.util.List;

/** What the steps that sort, group and de-duplicate have in common. */
final class Keys {
  private Keys() {}

  /**
   * Sets a key's comparison flags, which is a write unless it is certain to change nothing. Case
   * and collation are not tracked on other types than text, where they have no effect.
   */
  static void stamp(Declaration step, Column key, Shape flagged) {
    Shape old = key.shape();
    Shape shape =
        key.type().mayBeText()
            ? flagged
            : flagged.with(Trait.IGNORES_CASE, false).with(Trait.COLLATED, false);
    if (old.has(Trait.COLLATED) || !shape.equals(old)) {
      step.fields().overwrite(key.name(), shape);
    }
  }

  /** The columns as they are now, after any stamping. */
  static List<Column> now(Declaration step, List<Column> keys) {
    List<Column> current = new ArrayList<>();
    keys.forEach(key -> current.add(step.fields().require(key.name())));
    return current;
  }

  /** Declares that the step works on each run of rows with equal group fields, on its own. */
  static void handleRuns(Declaration step) {
    List<Column> keys = step.fields().readEach(step.xml().all("group/field"), "name");
    if (keys.isEmpty()) {
      step.rows().dependsOnSequence("all its rows are one group");
    } else {
      step.rows().handlesByKey(keys, Rows.Keyed.ADJACENT);
    }
  }

  /** Declares that the first row of each key is kept. */
  static void keepFirst(Declaration step, List<Column> keys, Rows.Keyed keyed) {
    Schema row = step.fields().current();
    step.rows().keepsFirstOfKey(keys, keyed);
    if (!row.isOpen() && keys.containsAll(row.columns())) {
      step.rows().ignoresOrderWithinKey();
    }
  }
}
