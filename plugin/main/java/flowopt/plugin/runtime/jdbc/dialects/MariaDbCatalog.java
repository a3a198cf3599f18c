package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.TableName;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a table's description from information_schema, and from the text that would create it. */
final class MariaDbCatalog {
  private static final Pattern ENGINE =
      Pattern.compile("\n\\) ENGINE=(InnoDB|MyISAM|Aria|MEMORY)\\b(?!.*SEQUENCE=1)");
  private static final Pattern CHECKS =
      Pattern.compile("FOREIGN KEY|UNIQUE KEY|CHECK \\(|PARTITION BY");
  private static final List<String> INTEGERS =
      Arrays.asList("tinyint", "smallint", "mediumint", "int");
  private static final int LAST_LATIN_1 = 0xff;
  private static final int MOST_BYTES_PER_CHAR = 4;

  private MariaDbCatalog() {}

  static Table describe(MariaDb server, TableName name) throws SQLException, Refusal {
    StringBuilder definition = new StringBuilder();
    server.ask(
        "SHOW CREATE TABLE " + name,
        Collections.emptyList(),
        0,
        row -> definition.append(row.next() ? row.getString(2) : ""));
    Matcher engine = ENGINE.matcher(definition);
    if (!definition.toString().startsWith("CREATE TABLE") || !engine.find()) {
      throw Table.notPlain(name);
    }
    Table table = new Table(column -> unquoted(column).toLowerCase(Locale.ROOT));
    table.checksRows = CHECKS.matcher(definition).find();
    // InnoDB lets no cascade of an update come back to its table, so foreign keys are no obstacle.
    if (!engine.group(1).equals("InnoDB")) {
      table.obstacleToWriting = name + " has no transactions";
    } else if (definition.indexOf("WITH SYSTEM VERSIONING") >= 0) {
      table.obstacleToWriting = name + " keeps its history";
    }
    List<Parameter> names = partsOf(name);
    String schema = schemaOf(name);
    server.ask(
        "SELECT 1 FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = "
            + schema
            + " AND EVENT_OBJECT_TABLE = ?",
        names,
        0,
        rows ->
            table.obstacleToWriting =
                rows.next() ? name + " has triggers" : table.obstacleToWriting);
    if (table.obstacleToWriting == null
        && !server.showsTriggersToWriters()
        && !holdsTriggerPrivilege(server, name)) {
      table.obstacleToWriting =
          "this server may hide the triggers of "
              + name
              + " from an account without the privilege TRIGGER";
    }
    server.ask(
        "SELECT * FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = "
            + schema
            + " AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION",
        names,
        0,
        rows -> {
          while (rows.next()) {
            table.columns.put(rows.getString("COLUMN_NAME").toLowerCase(Locale.ROOT), column(rows));
          }
        });
    return table;
  }

  /** A privilege that comes with a role, or by a pattern of names, is not found. */
  static boolean holdsTriggerPrivilege(MariaDb server, TableName name) throws SQLException {
    String granted =
        "_PRIVILEGES WHERE PRIVILEGE_TYPE = 'TRIGGER'"
            + " AND REPLACE(GRANTEE, '''', '') = CURRENT_USER()";
    AtomicBoolean found = new AtomicBoolean();
    server.ask(
        "SELECT 1 FROM (SELECT NULL AS s, NULL AS t FROM information_schema.USER"
            + granted
            + " UNION ALL SELECT TABLE_SCHEMA, NULL FROM information_schema.SCHEMA"
            + granted
            + " UNION ALL SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLE"
            + granted
            + ") grants WHERE (s IS NULL OR BINARY s = "
            + schemaOf(name)
            + ") AND (t IS NULL OR BINARY t = ?)",
        partsOf(name),
        0,
        rows -> found.set(rows.next()));
    return found.get();
  }

  private static String schemaOf(TableName name) {
    return name.schema().isPresent() ? "?" : "DATABASE()";
  }

  private static List<Parameter> partsOf(TableName name) {
    List<Parameter> parts = new ArrayList<>();
    name.schema().ifPresent(schema -> parts.add(Parameter.text(unquoted(schema))));
    parts.add(Parameter.text(unquoted(name.name())));
    return parts;
  }

  private static String unquoted(String name) {
    return Dialect.unquoted(name, UnaryOperator.identity());
  }

  private static Column column(ResultSet row) throws SQLException {
    Column column = new Column();
    String type = row.getString("DATA_TYPE");
    String extra = row.getString("EXTRA").toLowerCase(Locale.ROOT);
    boolean signed = !row.getString("COLUMN_TYPE").contains("unsigned");
    column.nullable = row.getString("IS_NULLABLE").equals("YES");
    column.counted =
        extra.contains("auto_increment")
            || String.valueOf(row.getString("COLUMN_DEFAULT")).contains("nextval(");
    column.computed = extra.contains("generated") || extra.contains("on update");
    column.constrained = row.getString("COLUMN_KEY").matches("PRI|UNI");
    if (INTEGERS.contains(type) || type.equals("bigint")) {
      column.isInteger(
          type.equals("bigint") ? Long.SIZE : Byte.SIZE * (INTEGERS.indexOf(type) + 1), signed);
    } else if (type.equals("decimal")) {
      column.isDecimal(row.getInt("NUMERIC_PRECISION"), row.getInt("NUMERIC_SCALE"), signed);
    } else if (row.getString("COLUMN_TYPE").equals("double")) {
      column.family = Column.Family.DOUBLE;
    } else if (type.matches("date(time)?")) {
      column.family = type.equals("date") ? Column.Family.DATE : Column.Family.TIMESTAMP;
      column.scale = row.getInt("DATETIME_PRECISION");
      column.compared = "CAST(? AS DATETIME(6))";
      column.stored =
          "CAST(? AS " + (type.equals("date") ? "DATE" : "DATETIME(" + column.scale + ")") + ")";
    } else if (type.matches("(var)?char|(tiny|medium|long)?text")) {
      describeText(column, type, row);
    }
    return column;
  }

  private static void describeText(Column column, String type, ResultSet row) throws SQLException {
    String charset = row.getString("CHARACTER_SET_NAME");
    String collation = row.getString("COLLATION_NAME");
    // Such a column drops trailing spaces that its collation counts.
    boolean dropsSpaces = type.equals("char") && collation.contains("nopad");
    if (charset.matches("utf8(mb[34])?|latin1|ascii") && !dropsSpaces) {
      column.family = Column.Family.TEXT;
      column.length =
          row.getLong("CHARACTER_MAXIMUM_LENGTH")
              / (type.endsWith("text") ? MOST_BYTES_PER_CHAR : 1);
      column.lastCodePoint =
          charset.equals("utf8mb4")
              ? Character.MAX_CODE_POINT
              : charset.startsWith("utf8")
                  ? Character.MAX_VALUE
                  : charset.equals("latin1") ? LAST_LATIN_1 : Column.LAST_ASCII;
      column.compared = "CONVERT(? USING " + charset + ") COLLATE " + collation;
      column.stored = column.compared;
    }
  }
}
