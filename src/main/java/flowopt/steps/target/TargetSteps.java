package flowopt.steps.target;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class TargetSteps {
  private TargetSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "textfileoutput":
      case "textfileoutputlegacy":
        return new TextFileOutput();
      default:
        return null;
    }
  }
}
