package flowopt.plugin.runtime;

import flowopt.databases.TestDatabase;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Steps whose fields have the names of their columns. The key is k. */
final class Loads {
  private static final String KEY =
      "<table>t</table><key><name>k</name><field>k</field><condition>%s</condition></key>";

  private Loads() {}

  static Load lookup(TestDatabase database, String condition, String order, String... columns) {
    String values =
        each(
            "<value><name>%1$s</name><rename>found_%1$s</rename><type>None</type></value>",
            columns);
    return new Load(
        database,
        "DBLookup",
        "<lookup><orderby>"
            + order
            + "</orderby>"
            + KEY.formatted(condition)
            + values
            + "</lookup>");
  }

  static Load join(TestDatabase database, String sql) {
    return new Load(
        database,
        "DBJoin",
        "<sql>"
            + sql
            + "</sql><parameter><field><name>k</name><type>Integer</type></field></parameter>");
  }

  /** Insert/Update, Update or Delete. */
  static Load writer(TestDatabase database, String type, String... columns) {
    String values =
        each("<value><name>%1$s</name><rename>%1$s</rename><update>Y</update></value>", columns);
    return new Load(
        database,
        type,
        "<commit>100</commit><error_ignored>Y</error_ignored><lookup>"
            + KEY.formatted("=")
            + values
            + "</lookup>");
  }

  static Load tableOutput(TestDatabase database, boolean batches) {
    return new Load(
        database,
        "TableOutput",
        "<table>t</table><commit>100</commit><use_batch>" + (batches ? "Y" : "N") + "</use_batch>");
  }

  private static String each(String format, String... columns) {
    return Arrays.stream(columns).map(format::formatted).collect(Collectors.joining());
  }
}
