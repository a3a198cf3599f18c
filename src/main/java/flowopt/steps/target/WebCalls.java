package flowopt.steps.target;

import static flowopt.steps.field.FieldType.INTEGER;
import static flowopt.steps.field.FieldType.STRING;

import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.field.Shape;

/** The steps that make an HTTP request for each row. Even a GET may change something. */
final class WebCalls {
  private WebCalls() {}

  static void rest(Declaration step) {
    Target.readIf(step, "dynamicMethod", "methodFieldName");
    Named.read(step, "bodyField");
    Target.readEach(step, "headers/header", "field");
    Target.readEach(step, "parameters/parameter", "field");
    Target.readEach(step, "matrixParameters/matrixParameter", "field");
    call(step);
  }

  static void http(Declaration step) {
    Named.read(step, "requestEntity");
    Target.readEach(step, "lookup/arg", "name");
    Target.readEach(step, "lookup/header", "name");
    Target.readEach(step, "lookup/query", "name");
    call(step);
  }

  private static void call(Declaration step) {
    Target.takesValues(step);
    step.hasSideEffects("it calls a web service");
    step.isVolatile();
    Target.readIf(step, "urlInField", "urlField");
    Named.append(step, "result/name", Shape.of(STRING));
    Named.append(step, "result/code", Shape.of(INTEGER));
    Named.append(step, "result/response_time", Shape.of(INTEGER));
    Named.append(step, "result/response_header", Shape.of(STRING));
  }
}
