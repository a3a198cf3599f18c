package flowopt.steps.java;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.Wording;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.Optional;

/** User defined Java expression. Each formula sees the results of those before it. */
public final class Janino implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Schema input = step.fields().current();
    for (Element formula : step.xml().all("formula")) {
      FieldType type = FieldType.named(formula.text("value_type"));
      String name = formula.text("field_name");
      Optional<JavaExpression> expression =
          JavaExpression.declare(step, formula.text("formula_string"));
      if (name.isEmpty() || !expression.filter(known -> known.fits(type)).isPresent()) {
        step.canThrow("the result " + Names.quote(name) + " may not be of its declared type");
      }
      if (Wording.mayCutText(formula.text("formula_string"))) {
        step.fields().cutText();
      }
      if (expression.filter(JavaExpression::isVolatile).isPresent()) {
        step.isVolatile();
      }
      String replaced = formula.text("replace_field");
      if (replaced.isEmpty()) {
        step.fields().append(name, Shape.of(type));
      } else {
        if (!input.find(replaced).isPresent()) {
          step.canThrow("it replaces " + Names.quote(replaced) + ", which is not in its input");
        }
        step.fields().overwrite(replaced, replaced(step.fields().require(replaced).shape(), type));
      }
    }
  }

  /** The field keeps its type, storage and flags, whatever the class of its new values. */
  private static Shape replaced(Shape old, FieldType type) {
    return old.type() != type || old.has(Trait.LAZY)
        ? Shape.UNKNOWN
        : old.with(Trait.EXACT, Shape.of(type).has(Trait.EXACT));
  }
}
