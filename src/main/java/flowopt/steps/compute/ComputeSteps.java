package flowopt.steps.compute;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class ComputeSteps {
  private ComputeSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "constant":
        return new Constant();
      default:
        return null;
    }
  }
}
