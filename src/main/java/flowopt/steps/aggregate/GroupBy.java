package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.Declaration;
import flowopt.steps.Handover;
import flowopt.steps.RowOrder;
import flowopt.steps.Rows;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import java.util.List;
import java.util.Optional;

/** Group by, which aggregates runs of neighbours. A group's keys are those of its last row. */
final class GroupBy implements StepType {
  @Override
  public void declare(Declaration step) {
    Element xml = step.xml();
    List<Column> keys = Keys.read(step, xml.all("group/field"));
    List<Aggregate> aggregates = Aggregate.readAll(step);
    // A step that keeps its rows works out the aggregates even if it got none.
    if (!xml.flag("all_rows") || aggregates.stream().noneMatch(Aggregate::failsWithoutRows)) {
      step.rows().orDeclaredFields();
    }
    if (xml.flag("all_rows")) {
      keepRows(step, keys, aggregates);
      return;
    }
    boolean byKey = group(step, keys, aggregates, Rows.Keyed.ADJACENT);
    step.fields().areHandedOver(Handover.ROW_COPIED);
    step.fields()
        .keepOnly(keys, (groupBy, column) -> byKey ? carry(groupBy, column) : Optional.empty());
    aggregates.forEach(aggregate -> aggregate.append(step, aggregate.shape()));
  }

  /** Declares that each key gives one row. Returns whether that row depends on its key's alone. */
  static boolean group(
      Declaration step, List<Column> keys, List<Aggregate> aggregates, Rows.Keyed keyed) {
    step.rows().drops();
    if (keys.isEmpty() || givesRowBack(step, aggregates)) {
      step.rows()
          .dependsOnSequence(
              keys.isEmpty() ? "it aggregates all rows" : "it writes a row even if it gets none");
      // The fields of the row for no input would be null, wherever they had come from.
      step.staysPut(keys.isEmpty() ? "it has no group key" : "it always gives back a row");
      return false;
    }
    handleByKey(step, keys, aggregates, keyed);
    return true;
  }

  static boolean givesRowBack(Declaration step, List<Aggregate> aggregates) {
    return step.xml().text("give_back_row").isEmpty()
        ? aggregates.stream().anyMatch(Aggregate::counts)
        : step.xml().flag("give_back_row");
  }

  private static void handleByKey(
      Declaration step, List<Column> keys, List<Aggregate> aggregates, Rows.Keyed keyed) {
    step.rows().handlesByKey(keys, keyed);
    step.rows()
        .dependWithinKey(
            aggregates.stream().map(Aggregate::order).reduce(RowOrder.UNSEEN, RowOrder::or));
  }

  private static void keepRows(Declaration step, List<Column> keys, List<Aggregate> aggregates) {
    String lineNumber = step.xml().flag("add_linenr") ? step.xml().text("linenr_fieldname") : "";
    if (keys.isEmpty()
        || !lineNumber.isEmpty()
        || aggregates.stream().anyMatch(Aggregate::isCumulative)) {
      step.rows().dependsOnSequence("it counts or adds up the rows as they come");
    } else {
      handleByKey(step, keys, aggregates, Rows.Keyed.ADJACENT);
    }
    if (keys.isEmpty()) {
      step.rows().blocks();
    }
    step.rows().fillMemory();
    aggregates.forEach(aggregate -> aggregate.append(step, aggregate.freshShape()));
    if (!lineNumber.isEmpty()) {
      step.fields().append(lineNumber, Shape.of(FieldType.INTEGER));
    }
  }

  /**
   * A further key splits no group if it is the same in all its rows. An aggregate would not do:
   * KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO turns its null into zero.
   */
  private static Optional<Step> carry(Step groupBy, Column column) {
    Element xml = groupBy.xml();
    boolean taken =
        xml.all("group/field").stream().anyMatch(key -> isNamed(key, "name", column))
            || xml.all("fields/field").stream().anyMatch(f -> isNamed(f, "aggregate", column));
    if (taken || column.shape().readCanThrow() || column.type() == FieldType.BINARY) {
      return Optional.empty();
    }
    Element key = Element.of("field").with("name", column.name());
    return Optional.of(new Step(xml.update("group", keys -> keys.add(key))));
  }

  private static boolean isNamed(Element field, String tag, Column column) {
    return field.text(tag).equalsIgnoreCase(column.name());
  }
}
