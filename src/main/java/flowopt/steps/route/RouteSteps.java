package flowopt.steps.route;

import flowopt.steps.StepType;
import flowopt.steps.java.JavaFilter;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class RouteSteps {
  private RouteSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "dummy":
        return FlowControl::dummy;
      case "delay":
        return FlowControl::delay;
      case "filterrows":
        return new FilterRows();
      case "javafilter":
        return new JavaFilter();
      case "switchcase":
        return new SwitchCase();
      case "blockingstep":
        return FlowControl::blockingStep;
      case "samplerows":
        return FlowControl::sampleRows;
      case "detectlastrow":
        return FlowControl::detectLastRow;
      case "detectemptystream":
        return FlowControl::detectEmptyStream;
      case "validator":
        return FlowControl::validator;
      case "blockuntilstepsfinish":
        return FlowControl::blockUntilStepsFinish;
      case "stepsmetrics":
        return FlowControl::stepsMetrics;
      default:
        return null;
    }
  }
}
