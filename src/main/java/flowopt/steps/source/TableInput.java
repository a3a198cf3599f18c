package flowopt.steps.source;

import static flowopt.steps.FieldType.UNKNOWN;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Shape;
import flowopt.steps.Shape.Trait;
import flowopt.steps.StepType;

/** Table input. Its cached row metadata may be stale and no run uses it, so it is ignored. */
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
    step.fields()
        .appendUnlisted(
            Shape.of(UNKNOWN)
                .with(Trait.LAZY, xml.flag("lazy_conversion_active"))
                .with(Trait.VOLATILE, sql.isVolatile()));
  }
}
