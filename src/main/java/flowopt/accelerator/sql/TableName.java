package flowopt.accelerator.sql;

import flowopt.accelerator.Refusal;
import java.util.Optional;
import net.sf.jsqlparser.schema.Table;
import org.jspecify.annotations.Nullable;

/** A table's name as the SQL spells it, with its quotes. */
public final class TableName {
  private final @Nullable String schema;
  private final String name;

  TableName(Table table) throws Refusal {
    if (table.getNameParts().size() > 2 || table.getName().contains("@")) {
      throw new Refusal("its SQL names a table of another database");
    }
    schema = table.getSchemaName();
    name = table.getName();
  }

  public Optional<String> schema() {
    return Optional.ofNullable(schema);
  }

  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return schema == null ? name : schema + "." + name;
  }
}
