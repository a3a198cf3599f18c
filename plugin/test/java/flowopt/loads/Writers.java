package flowopt.loads;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.fields;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import java.util.List;

/** Insert/Update, Update, Delete and Table output. */
final class Writers {
  private static final String[] NULL_SAFE = {"= ~NULL", "= ~NULL", "= ~NULL"};

  private Writers() {}

  static String insertUpdate(Table table) {
    Hazards.add(table);
    table.fill(table.dice.oneOf(0, 50, 60, 100));
    boolean keysToo = table.plot.has("updates its key", 30);
    String conditions = conditions(table);
    Column moved = writtenKey(table);
    return commit(table)
        + tags("update_bypassed", table.plot.has("never updates", 10))
        + lookup(
            table,
            conditions,
            each(
                table.columns(),
                "value",
                column ->
                    tags(
                            "name",
                            column.name(),
                            "rename",
                            (column == table.key() ? moved : column).field())
                        + tags(
                            "update",
                            table.keys.contains(column)
                                ? keysToo
                                : column == table.quantity || table.dice.percent(85))));
  }

  static String update(Table table) {
    Hazards.add(table);
    boolean ignores = table.plot.has("ignores missing keys", 65);
    table.fill(ignores ? table.dice.oneOf(50, 90) : table.dice.oneOf(100, 100, 98));
    String values = each(table.values, "value", Writers::value);
    String conditions = conditions(table);
    Column moved = writtenKey(table);
    if (moved != table.key()) {
      values += in("value", tags("name", table.key().name(), "rename", moved.field()));
    }
    return commit(table)
        + tags("skip_lookup", table.plot.has("skips the lookup", 25))
        + tags("use_batch", table.plot.has("batch", 25), "error_ignored", ignores)
        + tags("ignore_flag_field", ignores && table.dice.percent(50) ? "found" + table.number : "")
        + lookup(table, conditions, values);
  }

  /** The field that is written into the first key, mostly the one that is looked up. */
  private static Column writtenKey(Table table) {
    Column key = table.key();
    if (!table.plot.hostile() || table.plot.distinctKeys() || !table.plot.has("moves keys", 15)) {
      return key;
    }
    Column moved =
        Column.fieldAlone(
            "moved" + table.number,
            key.fieldType(),
            n -> key.streamed().apply(n + table.dice.oneOf(0, 0, 0, 1, table.plot.keyCount())));
    table.furtherFields.add(moved);
    return moved;
  }

  static String delete(Table table) {
    Hazards.add(table);
    table.fill(table.dice.oneOf(50, 100));
    if (table.plot.failures() > 0
        && !table.dbms.isFurther()
        && table.index.compareTo(Table.Index.UNIQUE) <= 0) {
      table.after.add("CREATE TABLE keeps# AS SELECT {keys} FROM {t} WHERE qty# % 25 = 7");
      table.after.add(
          "ALTER TABLE keeps# ADD CONSTRAINT kept# FOREIGN KEY ({keys}) REFERENCES {t} ({keys})");
    }
    return commit(table) + lookup(table, Conditions.random(table, otherConditions(table)), "");
  }

  static String tableOutput(Table table) {
    if (!table.plot.distinctKeys() && table.dice.percent(90)) {
      table.index = table.dice.oneOf(Table.Index.NONE, Table.Index.PLAIN);
    }
    boolean returnsKeys = !table.dbms.isFurther() && table.plot.has("returns keys", 8);
    if (returnsKeys) {
      Hazards.serialKey(table);
    }
    Hazards.add(table);
    table.fill(table.plot.distinctKeys() ? 0 : table.dice.oneOf(0, 0, 5));
    List<Column> written = table.columns();
    return tags(
            "table",
            table.target,
            "commit",
            commitSize(table, table.plot.rows() > 1000 ? 1000 : 30))
        + tags("truncate", table.plot.has("truncates", 10))
        + tags("ignore_errors", table.plot.has("ignores errors", 5))
        + tags("use_batch", table.plot.has("batch", 70))
        + tags("specify_fields", true, "tablename_in_table", true)
        + tags("return_keys", returnsKeys, "return_field", "generated" + table.number)
        + fields(
            table.dice.shuffled(written),
            column -> tags("column_name", column.name(), "stream_name", column.field()));
  }

  /** In percent. Few loads write a range of keys for each row. */
  private static int otherConditions(Table table) {
    return table.plot.hostile() ? 25 : 5;
  }

  private static String conditions(Table table) {
    return Conditions.random(table, otherConditions(table), NULL_SAFE);
  }

  static String commit(Table table) {
    return tags("commit", commitSize(table, 100));
  }

  private static int commitSize(Table table, int usual) {
    int size = table.dice.oneOf(usual, usual, usual, 0, 1, 3, 7, 25, 25, 40, 10_000);
    table.plot.note(size <= 1 ? "commits each write" : "commit " + size);
    return size;
  }

  private static String lookup(Table table, String conditions, String values) {
    return in("lookup", tags("table", table.target) + conditions + values);
  }

  private static String value(Column column) {
    return tags("name", column.name(), "rename", column.field());
  }
}
