package flowopt.differential.recipes;

import static flowopt.differential.Xml.field;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Field;
import flowopt.differential.kettle.Kettle;
import java.util.List;

/** Rows that are written to a table on their way, and looked up there once all have arrived. */
final class Loads {
  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(2, pipe -> Database.onKey(pipe, Loads::write)),
          new Recipe(5, pipe -> Database.onKey(pipe, Loads::writeAndLookUp)));

  private Loads() {}

  /** Returns the table, which has a view whose name adds _COUNTS. */
  private static String write(Pipe pipe, Field key) {
    String table = Kettle.WRITTEN + pipe.draft.inputs.freeName();
    pipe.draft.inputs.addTable(
        table,
        set ->
            """
            CREATE TABLE IF NOT EXISTS %1$s (ITEM %2$s, HITS BIGINT DEFAULT 1);
            CREATE VIEW IF NOT EXISTS %1$s_COUNTS AS
              SELECT ITEM, COUNT(*) AS HITS FROM %1$s GROUP BY ITEM;
            """
                .formatted(table, key.domain().isText() ? "VARCHAR(200)" : "BIGINT"));
    pipe.add(
        "TableOutput",
        Database.USE
            + tags("table", table, "commit", 1, "use_batch", false, "specify_fields", true)
            + field("column_name", "ITEM", "stream_name", key.name()));
    if (!pipe.ordered) {
      pipe.draft.unordered.add(table);
    }
    return table;
  }

  /** In the table itself, or under another name. */
  private static void writeAndLookUp(Pipe pipe, Field key) {
    String table = write(pipe, key) + pipe.dice.oneOf("", "_COUNTS", "_COUNTS");
    if (pipe.dice.percent(30)) {
      Filters.block(pipe, true);
    } else {
      Groups.ascending(pipe, pipe.dice.oneOf(key, pipe.any()), true);
    }
    Database.lookup(
        pipe,
        tags("table", table)
            + in("key", tags("name", key.name(), "field", "ITEM", "condition", "=")),
        List.of(new Field("HITS", Domain.WHOLE)));
    Filters.on(pipe, List.of(pipe.fields.get(pipe.fields.size() - 1)));
  }
}
