package flowopt.loads;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.databases.Dbms;
import java.util.ArrayList;
import java.util.List;

/** Database lookup and Database join. */
final class Readers {
  /** Each ? takes the key, and each ?q the quantity. */
  private static final List<String> USUAL_QUERIES =
      List.of(
          "SELECT {a} AS x#, qty# AS y# FROM {target} WHERE {k} = ?",
          "SELECT {a} AS x#, qty# AS y# FROM {target} WHERE {k} = ? ORDER BY qty# DESC",
          "SELECT {a} AS x#, qty# AS y# FROM {target} WHERE {k} = ? AND qty# <= ?q ORDER BY qty# DESC LIMIT 1",
          "SELECT qty# AS y# FROM {target} WHERE {k} <= ? ORDER BY {k} DESC LIMIT 1",
          "SELECT {k} AS x# FROM {target} WHERE qty# >= ?q ORDER BY qty# LIMIT 3",
          "SELECT count(*) AS n#, max(qty#) AS y# FROM {target} WHERE {k} = ?",
          "SELECT qty# AS y#, count(*) AS n# FROM {target} WHERE {k} = ? GROUP BY qty#",
          "SELECT p.{a} AS x#, q.qty# AS y# FROM {target} p LEFT JOIN {t} q"
              + " ON q.qty# = p.qty# + 45 WHERE p.{k} = ?",
          "select *\nfrom {target}\nwhere {k} = ? and qty# <> ?q",
          "SELECT (SELECT min(qty#) FROM {target} WHERE {k} = ?) AS y#");

  private static final List<String> ODD_QUERIES =
      List.of(
          "SELECT {k} AS x#, {a} AS z# FROM {target} WHERE qty# <= ?q ORDER BY qty# DESC LIMIT 1",
          "SELECT {a} AS x#, qty# AS y# FROM {target} WHERE {k} = ? ORDER BY qty# % 2",
          "SELECT {a} AS x#, qty# AS y# FROM {target} WHERE {k} = ? LIMIT 1",
          "SELECT {a} AS qty# FROM {target} WHERE {k} = ? ORDER BY qty# DESC LIMIT 1",
          "SELECT {k} AS x# FROM {target} WHERE ?q BETWEEN qty# AND qty# + 1 ORDER BY {k} LIMIT ?q",
          "SELECT avg(qty# / 7.0) AS y#, sum(qty#) / 3 AS z#, min({k}) AS x# FROM {t} WHERE {k} <= ?",
          "SELECT 'text' AS x#, NULL AS z#, 1e0 / 3 AS y#, qty# > 9 AS n# FROM {t} WHERE {k} = ?",
          "SELECT concat({a}, ' ') AS x#, coalesce({a}, {a}) AS z# FROM {t} WHERE {k} = ?",
          "SELECT {k} AS x#, max(qty#) AS y# FROM {t} WHERE qty# = ?q GROUP BY {k} HAVING count(*) > 0",
          "SELECT p.{k} AS x# FROM {t} p WHERE p.qty# IN (SELECT qty# FROM {t} WHERE {k} = ?) ORDER BY 1",
          "SELECT p.{a} AS x#, q.{k} AS z# FROM {t} p JOIN {t} q ON q.qty# = p.qty# WHERE p.{k} = ?",
          "SELECT qty# AS y# FROM {target} WHERE qty# = 7",
          "SELECT DISTINCT qty# % 3 AS y# FROM {target} WHERE {k} <= ?",
          "SELECT qty# AS y# FROM {t} WHERE {k} = ? UNION SELECT qty# FROM {t} WHERE qty# = ?q",
          "WITH w AS (SELECT * FROM {target} WHERE {k} = ?) SELECT qty# AS y# FROM w",
          "SELECT row_number() OVER (ORDER BY qty#) AS n# FROM {target} WHERE {k} = ?",
          "SELECT '?' AS x#, qty# AS y# /* why? */ FROM {target} WHERE {k} = ? -- or ?",
          "SELECT qty# AS y# FROM {target} WHERE {k} = ?;",
          "SELECT qty# AS y# FROM {t} WHERE {k} = ? FOR UPDATE",
          "SELECT qty#, qty#, qty# + 1, {a} FROM {target} WHERE {k} = ? ORDER BY 3",
          "SELECT qty# + ?q AS y# FROM {target} WHERE {k} = ?",
          "SELECT 100 / (qty# - 7) AS y# FROM {target} WHERE {k} = ?",
          "SELECT (SELECT qty# FROM {target} WHERE {k} = ?) AS y#",
          "SELECT {k} AS x# FROM {target} WHERE qty# > ?q LIMIT 2",
          "SELECT {k} AS x# FROM {target} WHERE qty# > 40 ORDER BY qty# LIMIT 2 OFFSET 1",
          "SELECT qty# AS y# FROM {target} WHERE {k} IN (?, ?) OR qty# = ?q",
          "SELECT qty# AS y# FROM {target} WHERE {k} = ? AND qty# < ${LIMIT}");

  private Readers() {}

  static String lookup(Table table) {
    Hazards.add(table);
    table.fill(table.dice.oneOf(50, 80, 100));
    return lookupIn(table, Conditions.random(table, 35));
  }

  /** On a table that is complete already. */
  static String lookupIn(Table table, String conditions) {
    boolean cached = table.plot.has("cache", 35);
    boolean loadsAll = cached && !table.plot.distinctKeys() && table.plot.has("loads all", 15);
    String order = table.dice.oneOf("", "", "", "qty# DESC", "{k}, qty#", "{a}", "1");
    return tags("cache", cached, "cache_load_all", loadsAll)
        + tags("cache_size", table.dice.oneOf(0, 0, 5, 5000))
        + in(
            "lookup",
            tags("table", table.target, "orderby", table.sql(order))
                + tags("fail_on_multiple", table.plot.has("fails on several", 15))
                + tags("eat_row_on_failure", table.plot.has("eats rows", 20))
                + conditions
                + each(
                    table.dice.some(table.columns(), 3),
                    "value",
                    column ->
                        tags("name", column.name(), "rename", "got_" + column.field())
                            + tags("type", column.fieldType())
                            + tags("default", column == table.quantity ? "-7" : "")));
  }

  static String join(Table table) {
    Hazards.add(table);
    table.fill(table.dice.oneOf(50, 80, 100));
    List<String> queries = table.plot.hostile() ? ODD_QUERIES : USUAL_QUERIES;
    String query =
        table.plot.hostile() && !table.dbms.isFurther() && table.plot.has("query with effects", 30)
            ? withEffects(table)
            : table.dice.pick(table.dice.percent(70) ? queries : USUAL_QUERIES);
    if (table.dbms == Dbms.DERBY) {
      query = query.replaceFirst("LIMIT (\\d)$", "FETCH FIRST $1 ROWS ONLY");
    }
    List<Column> parameters = new ArrayList<>();
    String code = query.replaceAll("'\\?'|/\\*.*\\*/|--.*", "");
    for (int at = code.indexOf('?'); at >= 0; at = code.indexOf('?', at + 1)) {
      parameters.add(code.startsWith("?q", at) ? table.quantity : table.key());
    }
    return tags("sql", table.sql(query.replace("?q", "?")))
        + tags("rowlimit", table.dbms == Dbms.H2 ? 0 : table.dice.oneOf(0, 0, 0, 1, 2))
        + tags("outer_join", table.dice.percent(50), "replace_vars", query.contains("${"))
        + in(
            "parameter",
            each(
                parameters,
                "field",
                column -> tags("name", column.field(), "type", column.fieldType())));
  }

  private static String withEffects(Table table) {
    table.after.add("CREATE SEQUENCE calls#" + (table.dbms.isMariaDb() ? " NOCACHE" : ""));
    String next = table.dbms == Dbms.POSTGRESQL ? "nextval('calls#')" : "NEXT VALUE FOR calls#";
    table.after.add("CREATE VIEW counted# AS SELECT {k}, " + next + " AS n FROM {t}");
    List<String> queries = new ArrayList<>();
    queries.add("SELECT " + next + " AS n# FROM {target} WHERE {k} = ?");
    queries.add("SELECT n AS n# FROM counted# WHERE {k} = ?");
    if (table.dbms == Dbms.POSTGRESQL) {
      // The second hides behind the name of a built-in function.
      for (String function : List.of("bump#(bigint)", "upper(integer)")) {
        table.after.add(
            "CREATE OR REPLACE FUNCTION %s RETURNS bigint LANGUAGE sql AS $$ SELECT %s $$"
                .formatted(function, next));
      }
      table.after.add("CREATE OPERATOR <+> (RIGHTARG = bigint, FUNCTION = bump#)");
      queries.add("SELECT upper(qty#) AS n# FROM {target} WHERE {k} = ?");
      queries.add("SELECT <+> qty# AS n# FROM {target} WHERE {k} = ?");
      queries.add("UPDATE {t} SET qty# = qty# + 1 WHERE {k} = ? RETURNING qty# AS y#");
      queries.add(
          "WITH gone AS (DELETE FROM {t} WHERE {k} = ? RETURNING qty#) SELECT qty# AS y# FROM gone");
    } else if (table.dbms.isMariaDb()) {
      table.after.add("CREATE FUNCTION bump#(n bigint) RETURNS bigint RETURN " + next);
      queries.add("SELECT @n := coalesce(@n, 0) + 1 AS n# FROM {target} WHERE {k} = ?");
      queries.add("SELECT found_rows() * 0 + qty# AS y# FROM {target} WHERE {k} = ?");
    }
    if (table.dbms.hasServer()) {
      queries.add("SELECT bump#(qty#) AS n# FROM {target} WHERE {k} = ?");
    }
    return table.dice.pick(queries);
  }
}
