package flowopt.steps;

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

  public String label() {
    return label;
  }
}
