package flowopt.steps.route;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class RouteSteps {
  private RouteSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "dummy":
        return step -> {};
      case "filterrows":
        return new FilterRows();
      default:
        return null;
    }
  }
}
