package flowopt.steps.source;

import flowopt.steps.Declaration;
import flowopt.steps.Shape;
import flowopt.steps.StepType;

/** Rows that a job or another transformation hands in, whatever fields the file lists for them. */
final class CallerInput implements StepType {
  @Override
  public void declare(Declaration step) {
    Source.begin(step);
    step.hasSideEffects("its rows come from a caller");
    step.fields().appendUnlisted(Shape.UNKNOWN);
  }
}
