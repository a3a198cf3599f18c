package flowopt.steps;

import static flowopt.steps.field.FieldType.BIG_NUMBER;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;

/**
 * The numbers that one step parses from its text fields. A field has one parser, which keeps all
 * digits only if the first value that it ever gets is wanted as a BigNumber.
 */
public final class Parsers {
  private final Declaration step;

  public Parsers(Declaration step) {
    this.step = step;
  }

  /** Whether the two types may need different parsers. */
  public static boolean clash(FieldType one, FieldType other) {
    return one == UNKNOWN || other == UNKNOWN || (one == BIG_NUMBER) != (other == BIG_NUMBER);
  }

  /** The step converts the column to the type, by the column's own metadata. */
  public void convert(Column column, FieldType type) {
    if (!column.type().mayBeText() || !(type.isNumeric() || type == UNKNOWN)) {
      return;
    }
    FieldType earlier = step.facts.parsed.putIfAbsent(column.value(), type);
    if (earlier != null && clash(earlier, type)) {
      String reason = "it may parse " + column + " as two kinds of number, and the first decides";
      step.rows().dependsOnSequence(reason);
      step.staysPut(reason);
    }
  }
}
