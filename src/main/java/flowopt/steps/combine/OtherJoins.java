package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.field.Union;
import flowopt.steps.route.Condition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The joins that nothing is moved into. Their columns are known, for the steps after them. */
final class OtherJoins {
  private OtherJoins() {}

  /** Join rows. The main input trades places with the first one. */
  static void cartesian(Declaration step) {
    Element main = step.xml().at("main");
    List<Schema> sides = new ArrayList<>(step.inputs().values());
    int position = new ArrayList<>(step.inputs().keySet()).indexOf(Names.key(main.text()));
    if (position >= 0) {
      step.namedInput(main);
      Collections.swap(sides, 0, position);
    } else if (!main.text().isEmpty()) {
      // It would become the main input if it moved next to the join.
      step.watches(main);
    }
    join(step, sides);
    Condition.declare(step);
  }

  static void multiway(Declaration step) {
    int count = step.xml().number("number_input", 0);
    if (count != step.inputs().size()) {
      step.notUnderstood("the inputs that it lists do not match its hops");
      return;
    }
    List<Schema> sides = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      sides.add(step.namedInput(step.xml().at("step" + i)));
    }
    join(step, sides);
    step.canThrow("its keys may have different types");
  }

  /** Merge rows (diff), which writes one row for each pair with equal keys. */
  static void diff(Declaration step) {
    List<Schema> sides =
        Arrays.asList(
            step.namedInput(step.xml().at("reference")), step.namedInput(step.xml().at("compare")));
    step.fields().startFrom(Union.of(step.name(), sides));
    step.fields()
        .append(step.xml().text("flag_field"), Shape.of(FieldType.STRING).with(Trait.EXACT));
    pairRows(step);
    step.canThrow("its inputs may have different columns");
  }

  private static void join(Declaration step, List<Schema> sides) {
    step.fields().startFromAll(sides);
    step.rows().multiplies();
    pairRows(step);
  }

  private static void pairRows(Declaration step) {
    step.staysPut("it combines several streams");
    step.isNoJoin("of the joins, only a Merge join takes a filter into its inputs");
    step.rows().drops();
    step.rows().dependsOnSequence("it pairs the rows of its inputs in their order");
  }
}
