package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import java.util.List;

/** Analytic query. It reads LEAD and LAG values from rows that it may have written already. */
final class AnalyticQuery implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().orDeclaredFields();
    List<Element> fields = step.xml().all("fields/field");
    Keys.handleRuns(step);
    step.fields().ignores(Aspect.OBJECT);
    List<Column> subjects = step.fields().readEach(fields, "subject");
    for (int i = 0; i < fields.size(); i++) {
      step.fields().append(fields.get(i).text("aggregate"), subjects.get(i).shape());
    }
    step.rows().sharesArrays();
  }
}
