package flowopt.steps.script;

import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import java.util.Optional;
import java.util.Set;

/** The fields that Kettle sets as variables before each row. Unlike elsewhere, case matters. */
public final class Inputs {
  private final Schema schema;
  private final String code;
  private final Set<String> replaced;
  private final boolean compatible;

  /**
   * Kettle sets only those fields whose names occur in {@code code}, the script for each row. The
   * step replaces the fields in {@code replaced}.
   */
  public Inputs(Schema schema, String code, Set<String> replaced, boolean compatible) {
    this.schema = schema;
    this.code = code;
    this.replaced = replaced;
    this.compatible = compatible;
  }

  /**
   * Whether the name is known to be a field. The step fails without a field that it replaces, but a
   * declared variable may differ from that field in case.
   */
  boolean has(String name, boolean declared) {
    return mayHave(name) && (schema.lists(name) || (replaced.contains(name) && !declared));
  }

  boolean mayHave(String name) {
    return column(name).isPresent() && code.contains(name);
  }

  Kinds kindsOf(String name) {
    return compatible
        ? Kinds.ANY
        : column(name).map(column -> Kinds.ofField(column.type())).orElse(Kinds.ANY);
  }

  private Optional<Column> column(String name) {
    return schema.find(name).filter(column -> column.name().equals(name));
  }
}
