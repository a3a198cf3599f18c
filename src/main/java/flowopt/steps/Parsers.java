package flowopt.steps;

import static flowopt.steps.FieldType.BIG_NUMBER;
import static flowopt.steps.FieldType.UNKNOWN;

import java.util.HashMap;
import java.util.Map;

/**
 * The numbers that one step parses from its text fields. A field has one parser, which keeps all
 * digits only if the first value that it ever gets is wanted as a BigNumber.
 */
public final class Parsers {
  private final Declaration step;
  private final Map<Value, FieldType> first = new HashMap<>();

  public Parsers(Declaration step) {
    this.step = step;
  }

  /** The step converts the column to the type, by the column's own metadata. */
  public void convert(Column column, FieldType type) {
    if (!column.type().mayBeText() || !(type.isNumeric() || type == UNKNOWN)) {
      return;
    }
    FieldType earlier = first.putIfAbsent(column.value(), type);
    if (earlier != null
        && (earlier == UNKNOWN
            || type == UNKNOWN
            || (earlier == BIG_NUMBER) != (type == BIG_NUMBER))) {
      String reason = "it may parse " + column + " as two kinds of number, and the first decides";
      step.rows().dependsOnSequence(reason);
      step.staysPut(reason);
    }
  }
}
