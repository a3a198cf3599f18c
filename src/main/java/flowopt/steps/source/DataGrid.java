package flowopt.steps.source;

import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.compute.Literals;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Data grid. */
final class DataGrid implements StepType {
  @Override
  public void declare(Declaration step) {
    Source.begin(step);
    List<Element> lines = step.xml().all("data/line");
    step.rows().expects(lines.size());
    if (!lines.isEmpty()) {
      step.rows().areCertain();
    }
    Set<Integer> blank = columnsWithBlanks(lines);
    List<Element> fields = step.xml().all("fields/field");
    for (int i = 0; i < fields.size(); i++) {
      step.fields()
          .append(
              fields.get(i).text("name"),
              Source.formatted(step.xml(), fields.get(i), shapeOf(fields.get(i), blank.contains(i)))
                  .withFreshObjects());
    }
  }

  /** An empty cell is null, but one that holds only spaces, or the "null if" text, is "". */
  private static Shape shapeOf(Element field, boolean hasBlanks) {
    if (field.flag("set_empty_string")) {
      return Literals.constant(field);
    }
    Shape shape = Shape.of(field.text("type"));
    boolean exact = !hasBlanks && field.text("field_null_if").isEmpty();
    return shape.type() == STRING ? shape.with(Trait.EXACT, exact) : shape;
  }

  private static Set<Integer> columnsWithBlanks(List<Element> lines) {
    Set<Integer> columns = new HashSet<>();
    for (Element line : lines) {
      List<Element> cells = line.all("item");
      for (int i = 0; i < cells.size(); i++) {
        if (!cells.get(i).text().isEmpty() && cells.get(i).text().trim().isEmpty()) {
          columns.add(i);
        }
      }
    }
    return columns;
  }
}
