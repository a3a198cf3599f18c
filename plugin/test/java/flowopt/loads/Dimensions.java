package flowopt.loads;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import java.sql.Timestamp;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Dimension lookup/update and Combination lookup/update. */
final class Dimensions {
  private static final Date FIRST = Timestamp.valueOf("1900-01-01 00:00:00");
  private static final Date LAST = Timestamp.valueOf("2199-12-31 00:00:00");

  /** The day on which stored rows got their second version. */
  private static final int CHANGED = 100;

  private Dimensions() {}

  static String lookup(Table table) {
    String common = dimension(table, false);
    return tags("update", false, "preload_cache", table.plot.has("loads all", 10))
        + common.formatted(
            each(
                table.dice.some(table.values, 3),
                "field",
                column ->
                    tags("name", "got_" + column.field(), "lookup", column.name())
                        + tags("update", column.fieldType())));
  }

  static String update(Table table) {
    boolean flags = table.plot.has("current flag", 40);
    String special = "";
    if (flags) {
      table.parts.add("is_current# varchar(5)");
      special = in("field", tags("lookup", "is_current" + table.number, "update", "LastVersion"));
    }
    if (table.plot.has("date of change", 25)) {
      table.parts.add("touched# " + Kind.MOMENT.sqlType(table.dbms));
      String when = table.dice.word("DateInsertedOrUpdated DateInserted DateUpdated");
      special += in("field", tags("lookup", "touched" + table.number, "update", when));
    }
    String common = dimension(table, true);
    return tags("update", true)
        + common.formatted(
            each(
                    table.values,
                    "field",
                    column ->
                        tags("name", column.field(), "lookup", column.name())
                            + tags(
                                "update",
                                table.dice.oneOf("Insert", "Insert", "Update", "Punch through")))
                + special);
  }

  /** The settings of both uses, with a gap for the fields. */
  private static String dimension(Table table, boolean updates) {
    String method = technicalKey(table);
    Kind dates =
        table.plot.hostile() && table.plot.has("coarse dates", 40)
            ? table.dice.oneOf(Kind.DAY, Kind.WHOLE_SECONDS)
            : Kind.MOMENT;
    table.parts.add("version# integer");
    table.parts.add("date_from# " + dates.sqlType(table.dbms));
    table.parts.add("date_to# " + dates.sqlType(table.dbms));
    Hazards.add(table);
    table.fill(table.dice.oneOf(updates ? 0 : 80, 50, 100));
    addVersions(table);
    numberRows(table, method);
    String dateField = table.plot.has("date field", 60) ? dateField(table) : "";
    String start =
        updates && table.plot.has("other start date", 15)
            ? table.dice.word(dateField.isEmpty() ? "null" : "null column_value")
            : "none";
    int n = table.number;
    return tags("table", table.target)
        + (updates ? Writers.commit(table) : tags("commit", 100))
        + in(
            "fields",
            each(table.keys, "key", Dimensions::key)
                + in("date", tags("name", dateField, "from", "date_from" + n, "to", "date_to" + n))
                + "%s"
                + in("return", returned(table, method) + tags("version", "version" + n)))
        + tags("sequence", method.equals("sequence") ? "keys" + n : "")
        + tags("min_year", 1900, "max_year", 2199, "cache_size", cacheSize(table, 5000))
        + tags("use_start_date_alternative", !start.equals("none"))
        + tags("start_date_alternative", start, "start_date_field_name", dateField);
  }

  static String combination(Table table) {
    String method = technicalKey(table);
    boolean hashes = table.plot.has("hash", 15);
    table.parts.add("hash# bigint");
    boolean stamps = table.plot.has("date of change", 20);
    table.parts.add("touched# " + Kind.MOMENT.sqlType(table.dbms));
    Hazards.add(table);
    table.fill(hashes ? 0 : table.dice.oneOf(0, 50, 100));
    numberRows(table, method);
    List<Column> keys =
        table.plot.failures() > 0 || table.dice.percent(40) ? table.columns() : table.keys;
    int n = table.number;
    return tags("table", table.target)
        + Writers.commit(table)
        + tags("cache_size", cacheSize(table, 9999), "replace", table.dice.percent(20))
        + tags("preloadCache", table.plot.has("loads all", 10))
        + tags("crc", hashes, "crcfield", "hash" + n)
        + in("fields", each(keys, "key", Dimensions::key) + in("return", returned(table, method)))
        + tags("sequence", method.equals("sequence") ? "keys" + n : "")
        + tags("last_update_field", stamps ? "touched" + n : "");
  }

  /** Returns how it is made, among the ways that Kettle offers for the database. */
  private static String technicalKey(Table table) {
    table.index = table.dice.oneOf(Table.Index.PLAIN, Table.Index.PLAIN, Table.Index.NONE);
    String method =
        table.dice.word(
            table.dbms.isFurther()
                ? "tablemax"
                : table.dbms.isMariaDb()
                    ? "tablemax autoinc"
                    : table.dbms.hasServer() ? "tablemax sequence" : "tablemax sequence autoinc");
    table.plot.note(method);
    boolean loose =
        method.equals("tablemax")
            && table.plot.hostile()
            && table.plot.has("repeated technical keys", 20);
    table.parts.add(
        "tk# "
            + (method.equals("autoinc") ? Hazards.serial(table) : "bigint")
            + (loose ? "" : " PRIMARY KEY"));
    if (method.equals("sequence")) {
      table.before.add("CREATE SEQUENCE keys# START WITH 50000");
    }
    return method;
  }

  private static void numberRows(Table table, String method) {
    boolean loose = table.parts.contains("tk# bigint");
    for (int i = 0; !method.equals("autoinc") && i < table.rows.size(); i++) {
      table.rows.get(i).put("tk" + table.number, 1 + (loose ? i / 2 : i));
    }
  }

  private static void addVersions(Table table) {
    for (Map<String, Object> row : List.copyOf(table.rows)) {
      boolean changed = table.dice.percent(30);
      version(table, row, 1, FIRST, changed ? Kind.day(CHANGED) : LAST);
      if (changed) {
        Map<String, Object> next = table.row(0, table.dice.between(0, 9));
        table.keys.forEach(key -> next.put(key.name(), row.get(key.name())));
        version(table, next, 2, Kind.day(CHANGED), LAST);
        table.rows.add(next);
      }
    }
  }

  private static void version(Table table, Map<String, Object> row, int n, Date from, Date to) {
    row.put("version" + table.number, n);
    row.put("date_from" + table.number, from);
    row.put("date_to" + table.number, to);
  }

  private static String dateField(Table table) {
    int[] today = {CHANGED - 5};
    IntFunction<Object> spelling = table.plot.spelling(Kind.WHOLE_SECONDS);
    IntFunction<Object> dates =
        table.dice.percent(50)
            ? n -> Kind.day(today[0] += table.dice.between(0, 1))
            : n -> spelling.apply(CHANGED + table.dice.between(-3, 3));
    table.furtherFields.add(
        Column.fieldAlone(
            "day" + table.number,
            "Date",
            n -> table.dice.percent(30) && table.plot.failsHere() ? null : dates.apply(n)));
    return "day" + table.number;
  }

  private static int cacheSize(Table table, int usual) {
    int size = table.dice.oneOf(usual, usual, -1, 0, 10);
    table.plot.note(size < 0 ? "no cache" : "cache");
    return size;
  }

  private static String key(Column column) {
    return tags("name", column.field(), "lookup", column.name());
  }

  private static String returned(Table table, String method) {
    return tags("name", "tk" + table.number, "creation_method", method)
        + tags("use_autoinc", method.equals("autoinc"));
  }
}
