package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Digest;
import flowopt.steps.RowOrder;
import flowopt.steps.Rows;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
import java.util.List;

/** What the steps that sort, group and de-duplicate have in common. */
final class Keys {
  private Keys() {}

  /** Reads the keys, which the step compares and does nothing else with. */
  static List<Column> read(Declaration step, List<Element> entries) {
    List<Column> keys = new ArrayList<>();
    for (Element entry : entries) {
      step.part(
          entry,
          () -> {
            Column key = step.fields().read(entry.at("name"));
            step.fields().ignores(key, Aspect.OBJECT);
            step.fields().ignoresFormatOf(key);
            keys.add(key);
          });
    }
    return keys;
  }

  /** The shape with a regard for case. On other types than text that is only noted. */
  static Shape ignoringCase(Shape key, boolean ignores) {
    String noted = key.state(Aspect.COLLATION);
    if (key.has(Trait.COLLATED) || !noted.matches("i?")) {
      return key.stating(Aspect.COLLATION, Digest.of(noted, ignores))
          .with(Trait.IGNORES_CASE, ignores && key.type().mayBeText());
    }
    return key.type().mayBeText()
        ? key.with(Trait.IGNORES_CASE, ignores)
        : key.stating(Aspect.COLLATION, ignores ? "i" : "");
  }

  /** The columns as they are now, after any stamping. */
  static List<Column> now(Declaration step, List<Column> keys) {
    List<Column> current = new ArrayList<>();
    keys.forEach(key -> current.add(step.fields().current().find(key.name()).orElse(key)));
    return current;
  }

  /** Declares that the step works on each run of rows with equal group fields, on its own. */
  static void handleRuns(Declaration step) {
    List<Column> keys = read(step, step.xml().all("group/field"));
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
      step.rows().dependWithinKey(RowOrder.UNSEEN);
    }
  }
}
