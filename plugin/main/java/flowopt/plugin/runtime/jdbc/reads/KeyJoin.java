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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One join of the table with all the keys, which reads a table without an index once. A join has an
 * order of its own, so it answers a key only if at most one row matches, or one alone comes first.
 */
final class KeyJoin implements Fetch {
  private static final int ROWS_PER_KEY = 4;

  /** To rank this many rows costs the server about as much as one more query. */
  private static final int RANKED_ROWS_PER_KEY = 16;

  private final KnownServer server;
  private final Lookup lookup;
  private final ResultColumns resultColumns;
  private final List<Integer> parameters = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Boolean> equalities = new ArrayList<>();
  private final @Nullable Ranking ranking;
  private final String selection;

  KeyJoin(KnownServer server, Lookup lookup, Table table, ResultColumns resultColumns)
      throws Refusal {
    this.server = server;
    this.lookup = lookup;
    this.resultColumns = resultColumns;
    // A name that is no column could be a function.
    table.columns(lookup.where().columns());
    for (Term term : lookup.where().terms()) {
      for (Map.Entry<Integer, String> pair : term.compared().entrySet()) {
        parameters.add(pair.getKey());
        columns.add(table.column(pair.getValue()));
        equalities.add(term.isEquality());
      }
    }
    List<String> selected = selected(resultColumns.columnsOf(lookup));
    ranking = Ranking.of(lookup, table, resultColumns.maxRows, selected);
    selection = ranking == null ? String.join(", ", selected) : ranking.selection();
  }

  /** A row with long values comes without them, and with a position that says so. */
  private List<String> selected(List<String> names) {
    String n = Dialect.POSITION;
    List<String> list = new ArrayList<>(names);
    if (!resultColumns.hasWideColumn()) {
      list.add(n);
      return list;
    }
    StringJoiner ifLong =
        new StringJoiner(" + ", "CASE WHEN ", " > " + ResultColumns.WIDE_BYTES + " THEN ");
    for (int i = 0; i < names.size(); i++) {
      if (resultColumns.isWide(i)) {
        ifLong.add("COALESCE(OCTET_LENGTH(" + names.get(i) + "), 0)");
      }
    }
    for (int i = 0; i < names.size(); i++) {
      if (resultColumns.isWide(i)) {
        list.set(i, ifLong + "NULL ELSE " + names.get(i) + " END");
      }
    }
    list.add(ifLong + "-1 - " + n + " ELSE " + n + " END");
    return list;
  }

  @Override
  public boolean answer(List<LookupKey> wanted) throws SQLException {
    List<LookupKey> keys = new ArrayList<>();
    for (LookupKey key : wanted) {
      if (keys.size() < resultColumns.mostRows()
          && joins(key, keys.isEmpty() ? null : keys.get(0))) {
        keys.add(key);
      }
    }
    if (keys.size() < 2) {
      return true;
    }
    int each = ranking == null ? ROWS_PER_KEY : RANKED_ROWS_PER_KEY;
    int most = Math.min(resultColumns.mostRows(), each * keys.size());
    List<Parameter> values = new ArrayList<>();
    String sql = "SELECT " + selection + " FROM " + join(keys, values) + " LIMIT " + (most + 1);
    List<List<Object[]>> found =
        resultColumns.ask(
            server, ranking == null ? sql : ranking.firstOf(sql, most), values, 0, keys.size());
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

  /**
   * Adds the join's parameters to the values. One that all keys share, such as the date of a
   * dimension's run, is sent once. The first is always in the table of keys, which needs a column.
   */
  private String join(List<LookupKey> keys, List<Parameter> values) {
    List<Integer> varying = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    List<Parameter> shared = new ArrayList<>();
    Map<Integer, String> texts = new HashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      int index = parameters.get(i);
      if (i > 0 && isShared(keys, index)) {
        texts.put(index, columns.get(i).comparedSql());
        shared.add(keys.get(0).values.get(index));
      } else {
        texts.put(index, KnownServer.keyColumn(cells.size()));
        cells.add(columns.get(i).comparedSql());
        varying.add(index);
      }
    }
    for (LookupKey key : keys) {
      for (int index : varying) {
        values.add(key.values.get(index));
      }
    }
    values.addAll(shared);
    StringJoiner condition = new StringJoiner(" AND ");
    for (Term term : lookup.where().terms()) {
      condition.add(term.text(index -> Objects.requireNonNull(texts.get(index))));
    }
    return server.keyTable(keys.size(), cells) + " JOIN " + lookup.from() + " ON " + condition;
  }

  private static boolean isShared(List<LookupKey> keys, int index) {
    for (LookupKey key : keys) {
      if (!key.values.get(index).equals(keys.get(0).values.get(index))) {
        return false;
      }
    }
    return true;
  }

  /** A column of the table of keys has one type, so its values must be of one kind. */
  private boolean joins(LookupKey key, @Nullable LookupKey first) {
    for (int i = 0; i < parameters.size(); i++) {
      Parameter value = key.values.get(parameters.get(i));
      Parameter known = first == null ? null : first.values.get(parameters.get(i));
      if (!value.equals(known)
          && ((known != null && value.kind != known.kind)
              || !columns.get(i).joinsWith(value, equalities.get(i)))) {
        return false;
      }
    }
    return !parameters.isEmpty();
  }
}
