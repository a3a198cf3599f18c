package flowopt.steps.catalog;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.field.Column;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The stock steps that rewrites and probes add. */
public final class NewSteps {
  private NewSteps() {}

  public static Step dummy(String name) {
    return Step.create(name, "Dummy");
  }

  /** Keeps these columns, in this order. */
  public static Step select(String name, List<Column> columns) {
    List<Element> fields = new ArrayList<>();
    for (Column column : columns) {
      // -2 is Kettle's word for "leave as it is".
      fields.add(
          Element.of("field")
              .with("name", column.name())
              .with("length", "-2")
              .with("precision", "-2"));
    }
    fields.add(Element.leaf("select_unspecified", "N"));
    return Step.create(name, "SelectValues", Element.of("fields", fields));
  }

  public static Step remove(String name, List<Column> columns) {
    List<Element> fields = new ArrayList<>();
    columns.forEach(column -> fields.add(Element.of("remove").with("name", column.name())));
    return Step.create(name, "SelectValues", Element.of("fields", fields));
  }

  /** Passes the rows in which the column is not null. */
  public static Step notNull(String name, Column column) {
    Element test =
        Element.of("condition")
            .with("negated", "N")
            .with("leftvalue", column.name())
            .with("function", "IS NOT NULL");
    return Conjunction.filter(name, Collections.singletonList(new Conjunction.Term(test)));
  }

  /** Names no targets. */
  public static Step javaFilter(String name, String expression) {
    return Step.create(
        name,
        "JavaFilter",
        Element.leaf("send_true_to", ""),
        Element.leaf("send_false_to", ""),
        Element.leaf("condition", expression));
  }

  /** Numbers the rows from 0. */
  public static Step counter(String name, String field) {
    return Step.create(
        name,
        "Sequence",
        Element.leaf("valuename", field),
        Element.leaf("use_counter", "Y"),
        Element.leaf("start_at", "0"),
        Element.leaf("increment_by", "1"),
        Element.leaf("max_value", Integer.toString(Integer.MAX_VALUE)));
  }

  /** The step as one of a type that does not exist, so that measuring runs nothing from it on. */
  public static Step stop(Step step) {
    return new Step(step.xml().with("type", "FlowoptProbeEnd"));
  }
}
