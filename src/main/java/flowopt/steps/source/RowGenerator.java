package flowopt.steps.source;

import static flowopt.steps.field.FieldType.DATE;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.StepType;
import flowopt.steps.compute.Literals;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;

/** Generate rows. */
final class RowGenerator implements StepType {
  @Override
  public void declare(Declaration step) {
    Source.begin(step);
    if (step.xml().flag("never_ending")) {
      step.hasSideEffects("it never ends");
      Shape clock = Shape.of(DATE).with(Trait.VOLATILE);
      Named.append(step, "row_time_field", clock);
      Named.append(step, "last_time_field", clock);
    } else {
      Source.expects(step, step.xml().text("limit"));
    }
    for (Element field : step.xml().all("fields/field")) {
      if (!field.text("name").isEmpty()) {
        step.fields()
            .append(
                field.text("name"), Source.formatted(step.xml(), field, Literals.constant(field)));
      }
    }
  }
}
