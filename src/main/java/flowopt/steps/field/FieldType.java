package flowopt.steps.field;

/** Kettle's value types, as far as safety depends on them. */
public enum FieldType {
  STRING("String"),
  INTEGER("Integer"),
  NUMBER("Number"),
  BIG_NUMBER("BigNumber"),
  DATE("Date"),
  TIMESTAMP("Timestamp"),
  BOOLEAN("Boolean"),
  BINARY("Binary"),
  /** Not in the file, or a type of which nothing is assumed. */
  UNKNOWN("unknown");

  private final String label;

  FieldType(String label) {
    this.label = label;
  }

  /** The type with this name in a .ktr. */
  public static FieldType named(String name) {
    for (FieldType type : values()) {
      if (type.label.equalsIgnoreCase(name)) {
        return type;
      }
    }
    return UNKNOWN;
  }

  public boolean isNumeric() {
    return this == INTEGER || this == NUMBER || this == BIG_NUMBER;
  }

  /** Whether a value may be an object that code can change, or of one of several classes. */
  public boolean isMutable() {
    return this == DATE || this == TIMESTAMP || this == BINARY || this == UNKNOWN;
  }

  /** Whether case and collation can affect how values compare. */
  public boolean mayBeText() {
    return this == STRING || this == UNKNOWN;
  }

  public boolean mayBeNumber() {
    return this == NUMBER || this == UNKNOWN;
  }

  /** Whether Kettle can turn every value of this type into the other one. */
  public boolean alwaysConvertsTo(FieldType target) {
    if (this == UNKNOWN || this == BINARY || this == target) {
      return this == target && this != UNKNOWN;
    }
    switch (target) {
      case STRING:
        return true;
      case INTEGER:
      case NUMBER:
        return this != STRING;
      case BIG_NUMBER:
        // NaN and infinity have no decimal form.
        return this != STRING && this != NUMBER;
      case DATE:
        return isNumeric() || this == TIMESTAMP;
      case TIMESTAMP:
        return this == DATE;
      case BOOLEAN:
        return isNumeric() || this == STRING;
      default:
        return false;
    }
  }

  public String label() {
    return label;
  }
}
