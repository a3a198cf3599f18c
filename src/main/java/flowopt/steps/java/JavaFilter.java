package flowopt.steps.java;

import flowopt.steps.Declaration;
import flowopt.steps.Link;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import java.util.Optional;

/** Java filter. It names both of its targets or neither. */
public final class JavaFilter implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    boolean routes = step.sendsTo(step.xml().at("send_true_to"), Link.PASSED);
    if (routes != step.sendsTo(step.xml().at("send_false_to"), Link.FAILED)) {
      step.notUnderstood("it names only one of its two targets");
    }
    if (!routes) {
      step.rows().drops();
    }
    String code = step.resolve(step.xml().text("condition"));
    // An unsettled variable holds the step, but it can be measured with the default values.
    Optional<String> expected = step.variables().expected(code);
    if (!expected.isPresent()) {
      step.hasSideEffects("part of its Java expression is in a variable with no known value");
      return;
    }
    for (Column column : step.fields().current().columns()) {
      if (column.type() == FieldType.TIMESTAMP && code.contains(column.name())) {
        step.canThrow("it binds the Timestamp " + column + " as a String");
      }
    }
    Optional<JavaExpression> expression = JavaExpression.declare(step, expected.get());
    if (!expression.filter(JavaExpression::givesTrueOrFalse).isPresent()) {
      step.canThrow("its Java expression is not known to give true or false");
    }
    step.plays(() -> DayGuard.roleOf(code));
    if (expression.filter(JavaExpression::isVolatile).isPresent()) {
      step.isVolatile();
      step.staysPut("it picks rows by chance or by the clock");
    }
  }
}
