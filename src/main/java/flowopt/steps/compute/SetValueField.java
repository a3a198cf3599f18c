package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.HashSet;
import java.util.Set;

/** Set field value. It copies objects and no metadata, one entry after another. */
final class SetValueField implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Set<String> names = new HashSet<>();
    for (Element entry : step.xml().all("fields/field")) {
      Column replacement = step.fields().read(step.resolve(entry.text("replaceby")));
      Shape source = replacement.shape();
      Column column = step.fields().require(step.resolve(entry.text("name")));
      step.needsTypeOf(replacement);
      step.needsTypeOf(column);
      if (!names.add(column.key())) {
        step.canThrow("it lists " + column + " twice");
      }
      if (source.type() != column.type()) {
        step.canThrow(column + " and the field that replaces it may differ in type");
      }
      Shape shape = column.shape();
      boolean intact =
          source.type() == column.type() && !source.has(Trait.LAZY) && !shape.has(Trait.LAZY);
      boolean exact = shape.has(Trait.EXACT) && source.has(Trait.EXACT);
      step.fields()
          .overwrite(
              column.name(),
              intact ? shape.with(Trait.EXACT, exact) : Overwritten.unreliable(shape));
    }
  }
}
