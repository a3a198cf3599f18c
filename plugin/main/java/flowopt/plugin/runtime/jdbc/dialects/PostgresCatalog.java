package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.TableName;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reads a table's description from pg_catalog. */
final class PostgresCatalog {
  private static final String TABLE =
      "SELECT c.relkind IN ('r', 'p', 'm') AND NOT c.relrowsecurity,"
          + " CASE WHEN c.relkind <> 'r' OR c.relhassubclass THEN 'partitions or child tables'"
          + " WHEN EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid) THEN 'rules'"
          + " WHEN EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)"
          + "  THEN 'triggers'"
          + " WHEN EXISTS (SELECT FROM pg_depend WHERE refclassid = 'pg_proc'::regclass AND objid IN"
          + "  (SELECT oid FROM pg_attrdef WHERE adrelid = c.oid"
          + "   UNION ALL SELECT oid FROM pg_constraint WHERE conrelid = c.oid))"
          + "  THEN 'a default or check that calls a function of its own'"
          + " WHEN EXISTS (SELECT FROM pg_constraint WHERE confrelid = c.oid AND confupdtype IN ('c', 'n', 'd'))"
          + "  AND EXISTS (SELECT FROM pg_constraint WHERE confupdtype IN ('c', 'n', 'd') AND (conrelid = c.oid"
          + "   OR conrelid IN (SELECT tgrelid FROM pg_trigger WHERE NOT tgisinternal)))"
          + "  THEN 'a cascade that may come back to it' END,"
          + " c.relispartition OR EXISTS (SELECT FROM pg_constraint"
          + "  WHERE conrelid = c.oid AND contype IN ('c', 'f', 'x')),"
          + " EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND confrelid = c.oid)"
          + " FROM pg_class c WHERE c.oid = to_regclass(?)";

  private static final String COLUMNS =
      "SELECT a.attname, CASE WHEN t.typnamespace = 'pg_catalog'::regnamespace THEN t.typname ELSE '' END,"
          + " a.atttypmod, format_type(a.atttypid, a.atttypmod), NOT a.attnotnull,"
          + " a.attidentity <> '' OR t.typtype = 'd'"
          + "  OR coalesce(strpos(pg_get_expr(d.adbin, d.adrelid), 'nextval(') > 0, false),"
          + " a.attgenerated <> '',"
          + " (SELECT collnamespace::regnamespace || '.' || quote_ident(collname)"
          + "  FROM pg_collation WHERE oid = a.attcollation),"
          + " EXISTS (SELECT FROM pg_index i WHERE i.indrelid = a.attrelid"
          + "  AND (i.indisunique OR i.indisexclusion) AND (a.attnum = ANY (i.indkey)"
          + "   OR i.indexprs IS NOT NULL OR i.indpred IS NOT NULL OR EXISTS (SELECT FROM pg_attribute g"
          + "    WHERE g.attrelid = a.attrelid AND g.attgenerated <> '' AND g.attnum = ANY (i.indkey)))),"
          + " EXISTS (SELECT FROM pg_index i WHERE i.indrelid = a.attrelid AND i.indisunique"
          + "  AND i.indisvalid AND i.indimmediate AND i.indnatts = 1 AND i.indkey[0] = a.attnum AND i.indpred IS NULL),"
          + " EXISTS (SELECT FROM pg_constraint p JOIN pg_class c ON c.oid = p.conrelid WHERE c.oid = a.attrelid"
          + "  AND NOT c.relhassubclass AND p.contype = 'p' AND NOT p.condeferrable AND a.attnum = ANY (p.conkey))"
          + " FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid"
          + " LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum"
          + " WHERE a.attrelid = to_regclass(?) AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum";

  /** A type's modifier counts the bytes of a value's header too. */
  private static final int HEADER = 4;

  private static final int FREE_NUMERIC_DIGITS = 60;

  private PostgresCatalog() {}

  static Table describe(Postgres server, TableName name, boolean unicode)
      throws SQLException, Refusal {
    Table table = new Table(column -> Dialect.unquoted(column, PostgresCatalog::folded));
    List<Parameter> names = Collections.singletonList(Parameter.text(name.toString()));
    AtomicBoolean ordinary = new AtomicBoolean();
    server.ask(
        TABLE,
        names,
        0,
        row -> {
          if (row.next()) {
            ordinary.set(row.getBoolean(1));
            String obstacle = row.getString(2);
            table.obstacleToWriting = obstacle == null ? null : name + " has " + obstacle;
            table.checksRows = row.getBoolean(3);
            table.checksLate = row.getBoolean(4);
          }
        });
    if (!ordinary.get()) {
      throw Table.notPlain(name);
    }
    server.ask(
        COLUMNS,
        names,
        0,
        rows -> {
          while (rows.next()) {
            Column column = column(rows, unicode);
            table.columns.put(rows.getString(1), column);
            if (rows.getBoolean(11)) {
              table.primaryKey.add(column);
            }
          }
        });
    return table;
  }

  /** The server lowers only the letters of ASCII. */
  private static String folded(String name) {
    StringBuilder folded = new StringBuilder();
    name.chars()
        .forEach(
            c -> folded.append((char) (c <= Column.LAST_ASCII ? Character.toLowerCase(c) : c)));
    return folded.toString();
  }

  private static Column column(ResultSet row, boolean unicode) throws SQLException {
    Column column = new Column();
    String type = row.getString(2);
    int modifier = row.getInt(3);
    column.nullable = row.getBoolean(5);
    column.counted = row.getBoolean(6);
    column.computed = row.getBoolean(7);
    column.constrained = row.getBoolean(9);
    column.identifying = row.getBoolean(10);
    if (type.matches("int[248]")) {
      column.isInteger(Byte.SIZE * (type.charAt(3) - '0'), true);
    } else if (type.equals("numeric")) {
      int precision = modifier < 0 ? FREE_NUMERIC_DIGITS : (modifier - HEADER) >> Short.SIZE;
      int scale = modifier < 0 ? FREE_NUMERIC_DIGITS / 2 : (char) (modifier - HEADER);
      if (scale <= precision) {
        column.isDecimal(precision, scale, true);
      }
    } else if (type.matches("text|varchar|bpchar")) {
      column.family = Column.Family.TEXT;
      column.length = modifier < 0 ? Integer.MAX_VALUE : modifier - HEADER;
      column.lastCodePoint = unicode ? Character.MAX_CODE_POINT : Column.LAST_ASCII;
      column.compared = "CAST(? AS varchar)";
      column.stored = "CAST(? AS " + type + ") COLLATE " + row.getString(8);
    } else if (type.matches("date|timestamp(tz)?")) {
      // The driver leaves the type of a time to the server, which takes that of the column.
      column.family = type.equals("date") ? Column.Family.DATE : Column.Family.TIMESTAMP;
      column.scale = modifier < 0 ? Column.MICROSECOND_DIGITS : modifier;
      column.compared = "CAST(? AS " + type + ")";
      column.stored = "CAST(? AS " + row.getString(4) + ")";
    } else if (type.matches("bool|float8")) {
      column.family = type.equals("bool") ? Column.Family.BOOLEAN : Column.Family.DOUBLE;
    }
    return column;
  }
}
