package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.steps.Column;
import flowopt.steps.Declaration;
import flowopt.steps.FieldType;
import flowopt.steps.Rows;
import flowopt.steps.Shape;
import flowopt.steps.StepType;
import java.util.List;
import java.util.Optional;

/** Group by, which aggregates runs of neighbours. A group's keys are those of its last row. */
final class GroupBy implements StepType {
  private static final String NULLS_BECOME_ZERO = "${KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO}";

  @Override
  public void declare(Declaration step) {
    Element xml = step.xml();
    List<Column> keys = step.fields().readEach(xml.all("group/field"), "name");
    List<Aggregate> aggregates = Aggregate.readAll(step);
    if (xml.flag("all_rows")) {
      keepRows(step, keys, aggregates);
      return;
    }
    boolean byKey = group(step, keys, aggregates, Rows.Keyed.ADJACENT);
    boolean keepsNulls = !step.variables().expected(NULLS_BECOME_ZERO).isPresent();
    step.fields()
        .keepOnly(
            keys,
            (groupBy, column) -> byKey && keepsNulls ? carry(groupBy, column) : Optional.empty());
    aggregates.forEach(aggregate -> step.fields().append(aggregate.name(), aggregate.shape()));
  }

  /** Declares that each key gives one row. Returns whether that row depends on its key's alone. */
  static boolean group(
      Declaration step, List<Column> keys, List<Aggregate> aggregates, Rows.Keyed keyed) {
    step.rows().drops();
    boolean givesRowBack =
        step.xml().text("give_back_row").isEmpty()
            ? aggregates.stream().anyMatch(Aggregate::counts)
            : step.xml().flag("give_back_row");
    if (keys.isEmpty() || givesRowBack) {
      step.rows()
          .dependsOnSequence(
              keys.isEmpty() ? "it aggregates all rows" : "it writes a row even if it gets none");
      // The fields of the row for no input would be null, wherever they had come from.
      step.staysPut(keys.isEmpty() ? "it has no group key" : "it always gives back a row");
      return false;
    }
    step.rows().handlesByKey(keys, keyed);
    if (aggregates.stream().allMatch(Aggregate::ignoresOrder)) {
      step.rows().ignoresOrderWithinKey();
    }
    return true;
  }

  private static void keepRows(Declaration step, List<Column> keys, List<Aggregate> aggregates) {
    String lineNumber = step.xml().flag("add_linenr") ? step.xml().text("linenr_fieldname") : "";
    if (keys.isEmpty()
        || !lineNumber.isEmpty()
        || aggregates.stream().anyMatch(Aggregate::isCumulative)) {
      step.rows().dependsOnSequence("it counts or adds up the rows as they come");
    } else {
      step.rows().handlesByKey(keys, Rows.Keyed.ADJACENT);
    }
    if (keys.isEmpty()) {
      step.rows().blocks();
    }
    aggregates.forEach(aggregate -> step.fields().append(aggregate.name(), aggregate.freshShape()));
    if (!lineNumber.isEmpty()) {
      step.fields().append(lineNumber, Shape.of(FieldType.INTEGER));
    }
  }

  /** The first value of a group, null or not, comes out with a copy of all its metadata. */
  private static Optional<Element> carry(Element groupBy, Column column) {
    boolean taken =
        groupBy.all("group/field").stream().anyMatch(key -> isNamed(key, "name", column))
            || groupBy.all("fields/field").stream().anyMatch(f -> isNamed(f, "aggregate", column));
    // The step copies every row, which fails on a value that is not of its field's type.
    if (taken || column.type() == FieldType.UNKNOWN) {
      return Optional.empty();
    }
    Element first =
        Element.of("field")
            .with("aggregate", column.name())
            .with("subject", column.name())
            .with("type", "FIRST_INCL_NULL");
    return Optional.of(groupBy.update("fields", fields -> fields.add(first)));
  }

  private static boolean isNamed(Element field, String tag, Column column) {
    return field.text(tag).equalsIgnoreCase(column.name());
  }
}
