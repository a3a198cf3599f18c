package flowopt.plugin.runtime.jdbc.writes;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Change;
import flowopt.plugin.runtime.jdbc.dialects.Column;
import flowopt.plugin.runtime.jdbc.dialects.Table;
import java.sql.PreparedStatement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** One of the step's statements that write, with its columns. */
public final class WriteStatement {
  final PreparedStatement statement;
  final Change change;
  public final Table table;

  /** The columns that get the first parameters. */
  final List<Column> assigned;

  /** The parameter that each column must equal. */
  final Map<Column, Integer> equalities;

  public WriteStatement(PreparedStatement statement, Change change, Table table) throws Refusal {
    table.checkWriting();
    this.statement = statement;
    this.change = change;
    this.table = table;
    assigned = table.columns(change.assigned());
    equalities = table.equalities(change.where());
    if (new HashSet<>(assigned).size() < assigned.size()) {
      throw new Refusal("it writes a column twice");
    }
  }

  /** Whether an insert leaves a column to a counter that no rollback resets. */
  boolean drawsKeys() {
    return table.columns().stream()
        .anyMatch(column -> column.isCounted() && !assigned.contains(column));
  }
}
