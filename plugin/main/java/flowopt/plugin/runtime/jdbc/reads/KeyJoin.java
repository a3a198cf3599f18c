package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.Term;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.dialects.Column;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import flowopt.plugin.runtime.jdbc.dialects.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One join of the table with all the keys, which reads a table without an index once. It answers
 * the keys that match at most one row, since a join has an order of its own.
 */
final class KeyJoin implements Fetch {
  private static final int ROWS_PER_KEY = 4;

  private final KnownServer server;
  private final ResultColumns resultColumns;
  private final List<Integer> parameters = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Boolean> equalities = new ArrayList<>();
  private final String head;
  private final String tail;

  KeyJoin(KnownServer server, Lookup lookup, Table table, ResultColumns resultColumns)
      throws Refusal {
    this.server = server;
    this.resultColumns = resultColumns;
    // A name that is no column could be a function.
    table.columns(lookup.where().columns());
    StringJoiner condition = new StringJoiner(" AND ");
    for (Term term : lookup.where().terms()) {
      for (Map.Entry<Integer, String> pair : term.compared().entrySet()) {
        parameters.add(pair.getKey());
        columns.add(table.column(pair.getValue()));
        equalities.add(term.isEquality());
      }
      condition.add(term.text(index -> KnownServer.keyColumn(parameters.indexOf(index))));
    }
    head = "SELECT " + selection(resultColumns.columnsOf(lookup)) + " FROM ";
    tail = " JOIN " + lookup.from() + " ON " + condition + " LIMIT ";
  }

  /** A row with long values comes without them, and with a position that says so. */
  private String selection(List<String> names) {
    String n = Dialect.POSITION;
    if (!resultColumns.hasWideColumn()) {
      return String.join(", ", names) + ", " + n;
    }
    String ifLong =
        IntStream.range(0, names.size())
            .filter(resultColumns::isWide)
            .mapToObj(i -> "COALESCE(OCTET_LENGTH(" + names.get(i) + "), 0)")
            .collect(
                Collectors.joining(
                    " + ", "CASE WHEN ", " > " + ResultColumns.WIDE_BYTES + " THEN "));
    StringBuilder list = new StringBuilder();
    for (int i = 0; i < names.size(); i++) {
      list.append(
              resultColumns.isWide(i)
                  ? ifLong + "NULL ELSE " + names.get(i) + " END"
                  : names.get(i))
          .append(", ");
    }
    return list + ifLong + "-1 - " + n + " ELSE " + n + " END";
  }

  @Override
  public boolean answer(List<LookupKey> wanted) throws SQLException {
    List<LookupKey> keys = new ArrayList<>();
    List<Parameter> values = new ArrayList<>();
    for (LookupKey key : wanted) {
      if (keys.size() < resultColumns.mostRows()
          && joins(key, keys.isEmpty() ? key : keys.get(0))) {
        keys.add(key);
        parameters.forEach(index -> values.add(key.values.get(index)));
      }
    }
    if (keys.isEmpty() || parameters.isEmpty()) {
      return true;
    }
    List<String> cells =
        columns.stream().map(column -> column.comparedSql()).collect(Collectors.toList());
    int most = Math.min(resultColumns.mostRows(), ROWS_PER_KEY * keys.size());
    String sql = head + server.keyTable(keys.size(), cells) + tail + (most + 1);
    List<List<Object[]>> found = resultColumns.ask(server, sql, values, 0, keys.size());
    if (found.stream().mapToInt(List::size).sum() > most) {
      return false;
    }
    for (int i = 0; i < keys.size(); i++) {
      if (found.get(i).size() <= 1) {
        resultColumns.answer(keys.get(i), found.get(i));
      }
    }
    return true;
  }

  /** A column of the table of keys has one type, so its values must be of one kind. */
  private boolean joins(LookupKey key, LookupKey first) {
    for (int i = 0; i < parameters.size(); i++) {
      Parameter value = key.values.get(parameters.get(i));
      if (value.kind != first.values.get(parameters.get(i)).kind
          || !columns.get(i).joinsWith(value, equalities.get(i))) {
        return false;
      }
    }
    return true;
  }
}
