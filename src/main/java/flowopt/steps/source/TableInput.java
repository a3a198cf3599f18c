package flowopt.steps.source;

import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.Collections;
import java.util.stream.Collectors;

/** Table input. Its cached row metadata may be stale, and only a step without rows asks for it. */
final class TableInput implements StepType {
  @Override
  public void declare(Declaration step) {
    Element xml = step.xml();
    Source.takesRowsFrom(step, xml.at("lookup"));
    Source.begin(step);
    step.rows().areQueried();
    SqlText sql = SqlText.declare(step, xml.text("sql"), xml.flag("variables_active"));
    if (xml.number("limit", 0) > 0 && !xml.flag("execute_each_row")) {
      Source.expects(step, xml.text("limit"));
    }
    if (sql.isVolatile()) {
      step.isVolatile();
    }
    if (xml.flag("cached_row_meta_active")) {
      step.declaresOnly(
          xml.all("row-meta/value-meta").stream()
              .map(cached -> cached.text("name"))
              .collect(Collectors.toList()));
    } else if (sql.doubt().isPresent()) {
      // To learn the fields, Kettle may run the SQL a second time.
      step.declaresOnly(Collections.emptyList());
    }
    Shape shape = Shape.of(UNKNOWN).with(Trait.VOLATILE, sql.isVolatile());
    step.fields()
        .appendUnlisted(
            xml.flag("lazy_conversion_active") ? shape.with(Trait.LAZY) : shape.withoutFileMask());
  }
}
