package flowopt.loads;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A connection's settings: the driver's options, and Kettle's own attributes. */
record Wire(Map<String, String> options, Map<String, String> attributes, boolean plainUser) {
  /** May read and write rows, and owns nothing. */
  static final String PLAIN_USER = "loader";

  private static final List<String> POSTGRESQL =
      List.of(
          "reWriteBatchedInserts=true",
          "prepareThreshold=0",
          "prepareThreshold=1",
          "preferQueryMode=simple",
          "stringtype=unspecified",
          "stringtype=unspecified",
          "autosave=always",
          "SQL_CONNECT=SET plan_cache_mode = force_generic_plan",
          "SQL_CONNECT=SET TIME ZONE 'Asia/Kolkata'",
          "SQL_CONNECT=SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ");

  private static final List<String> MARIADB =
      List.of(
          "useServerPrepStmts=true",
          "rewriteBatchedStatements=true",
          "useAffectedRows=true",
          "allowMultiQueries=true",
          "continueBatchOnError=false",
          "tinyInt1isBit=false",
          "SQL_CONNECT=SET sql_select_limit = 3",
          "SQL_CONNECT=SET sql_safe_updates = 1",
          "SQL_CONNECT=SET time_zone = '+05:30'",
          "STREAM_RESULTS=N",
          "SQL_CONNECT=SET sql_mode = ''",
          "SQL_CONNECT=SET sql_mode = ''",
          "SQL_CONNECT=SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES,STRICT_ALL_TABLES'",
          "SQL_CONNECT=SET auto_increment_increment = 5",
          "SQL_CONNECT=SET collation_connection = 'utf8mb4_bin'");

  /** The kinds that PostgreSQL compares as such only if text is sent without a type. */
  private static final List<String> UNTYPED_TEXT =
      List.of("IDENTIFIER", "DIGITS_AS_TEXT", "ANY_CASE", "PADDED", "CLOCK", "DOCUMENT");

  static Wire random(Plot plot) {
    Wire wire =
        new Wire(
            new TreeMap<>(),
            new TreeMap<>(),
            plot.dbms().hasServer() && plot.has("plain user", 30));
    String modern = plot.dice().percent(80) ? "Y" : "N";
    wire.attributes.put("SUPPORTS_BOOLEAN_DATA_TYPE", modern);
    wire.attributes.put("SUPPORTS_TIMESTAMP_DATA_TYPE", modern);
    if (plot.dbms() == Dbms.MYSQL_DRIVER && plot.has("Spoon's MySQL options", 60)) {
      wire.options.putAll(Map.of("defaultFetchSize", "500", "useCursorFetch", "true"));
    }
    if (plot.dbms() == Dbms.POSTGRESQL
        && !Collections.disjoint(plot.traits(), UNTYPED_TEXT)
        && plot.has("stringtype=unspecified", 85)) {
      wire.options.put("stringtype", "unspecified");
    }
    if (plot.dbms().hasServer() && plot.dice().percent(plot.hostile() ? 40 : 10)) {
      String setting = plot.dice().pick(plot.dbms().isMariaDb() ? MARIADB : POSTGRESQL);
      plot.note(setting);
      String[] sides = setting.split("=", 2);
      (Character.isUpperCase(setting.charAt(0)) ? wire.attributes : wire.options)
          .put(sides[0], sides[1]);
    } else if (wire.options.isEmpty() && !wire.plainUser && plot.has("pool", 6)) {
      wire.attributes.putAll(Map.of("USE_POOLING", "Y", "INITIAL_POOL_SIZE", "1"));
      if (plot.dbms() == Dbms.POSTGRESQL) {
        // The pool outlives the load, and the next one has other tables of the same names.
        wire.options.put("preparedStatementCacheQueries", "0");
      }
    }
    if (plot.dbms() == Dbms.POSTGRESQL && plot.traits().contains("skewed keys")) {
      // The usual setting for solid-state disks, at which so small a table is read by its index.
      wire.attributes.put("SQL_CONNECT", "SET random_page_cost = 1.1");
    }
    if (plot.dbms().isMariaDb() && plot.traits().contains("one transaction")) {
      // Steps that stream results over one connection race, and stock Kettle may fail or hang.
      wire.attributes.put("STREAM_RESULTS", "N");
    }
    return wire;
  }

  /** Kettle keeps its pools and its cache of columns by this name. */
  static String name(TestDatabase database) {
    return "db" + Integer.toHexString(database.name().hashCode());
  }

  String xml(TestDatabase database) {
    String xml = database.withOptions(options).connectionXml(name(database), attributes);
    return plainUser ? xml.replace(">" + TestDatabase.USER + "<", ">" + PLAIN_USER + "<") : xml;
  }
}
