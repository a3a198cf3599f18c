package flowopt.steps.field;

import flowopt.ktr.Names;
import org.jspecify.annotations.Nullable;

/**
 * A field's lineage: the step that last wrote it, and the name that it gave. It survives renaming,
 * and is the same in every plan.
 */
public final class Value {
  private final String stepKey;
  private final String fieldKey;

  public Value(String stepName, String fieldName) {
    stepKey = Names.key(stepName);
    fieldKey = Names.key(fieldName);
  }

  public String stepKey() {
    return stepKey;
  }

  public String fieldKey() {
    return fieldKey;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Value
        && fieldKey.equals(((Value) other).fieldKey)
        && stepKey.equals(((Value) other).stepKey);
  }

  @Override
  public int hashCode() {
    return stepKey.hashCode() * 31 + fieldKey.hashCode();
  }

  @Override
  public String toString() {
    return stepKey + "." + fieldKey;
  }
}
