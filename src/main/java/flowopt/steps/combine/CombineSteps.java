package flowopt.steps.combine;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class CombineSteps {
  private CombineSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "streamlookup":
        return new StreamLookup();
      case "mergejoin":
        return new MergeJoin();
      case "append":
        return new Append();
      default:
        return null;
    }
  }
}
