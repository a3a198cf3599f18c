package flowopt.steps.reshape;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class ReshapeSteps {
  private ReshapeSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "selectvalues":
        return new SelectValues();
      case "clonerow":
        return new CloneRow();
      case "normaliser":
        return new Normaliser();
      case "fieldsplitter":
        return Splitters::toFields;
      case "splitfieldtorows3":
        return Splitters::toRows;
      default:
        return null;
    }
  }
}
