package flowopt.steps.source;

import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Shape;
import java.util.stream.Collectors;

/** Rows that a job or another transformation hands in, whatever fields the file lists for them. */
public final class CallerInput implements StepType {
  @Override
  public void declare(Declaration step) {
    Source.begin(step);
    step.hasSideEffects("its rows come from a caller");
    if (readsResultRows(step.xml().text("type"))) {
      step.rows().mayBeHeld();
    }
    step.fields().appendUnlisted(Shape.UNKNOWN);
    step.declaresOnly(
        step.xml().all("fields/field").stream()
            .map(field -> field.text("name"))
            .collect(Collectors.toList()));
  }

  /** Whether steps of this type hand on the caller's own arrays, each step the same ones. */
  public static boolean readsResultRows(String type) {
    return type.matches("(?i)RowsFromResult|RecordsFromStream");
  }
}
