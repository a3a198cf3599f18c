package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.dialects.Column;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import flowopt.plugin.runtime.jdbc.dialects.Table;
import flowopt.plugin.runtime.jdbc.writes.Write;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Which answers of a window a write may change. Keys are in one group if the columns that they must
 * equal would store them alike, and for texts and times the database says so.
 */
final class StaleAnswers {
  private final Collection<LookupKey> keys;
  private final Map<Column, Integer> keyColumns;
  private final List<Column> selected;
  private final List<Column> tested;
  private final Map<List<Parameter>, List<LookupKey>> groups = new HashMap<>();

  /** Keys that are not plain, so that any write may concern them. */
  private final List<LookupKey> wild = new ArrayList<>();

  StaleAnswers(Collection<LookupKey> keys, KnownServer server, Table table, Lookup lookup)
      throws SQLException, Refusal {
    this.keys = keys;
    keyColumns = table.equalities(lookup.where());
    selected = table.columns(lookup.columns());
    tested = table.columns(lookup.where().columns());
    List<LookupKey> plain = new ArrayList<>();
    for (LookupKey key : keys) {
      boolean isPlain =
          keyColumns.entrySet().stream()
              .allMatch(pair -> pair.getKey().isPlainKey(key.values.get(pair.getValue())));
      (isPlain && !keyColumns.isEmpty() ? plain : wild).add(key);
    }
    int[] ranks = rank(plain, server);
    Map<List<Object>, List<LookupKey>> byToken = new HashMap<>();
    for (int i = 0; i < ranks.length; i++) {
      LookupKey key = plain.get(i);
      List<Object> token = new ArrayList<>(Collections.singletonList(ranks[i]));
      List<Parameter> tuple = new ArrayList<>();
      keyColumns.forEach(
          (column, index) -> {
            token.add(column.token(key.values.get(index)));
            tuple.add(key.values.get(index));
          });
      List<LookupKey> group = byToken.computeIfAbsent(token, unused -> new ArrayList<>(1));
      group.add(key);
      key.group = group;
      groups.put(tuple, group);
    }
  }

  private int[] rank(List<LookupKey> plain, KnownServer server) throws SQLException {
    int[] ranks = new int[plain.size()];
    List<String> cells = new ArrayList<>();
    List<Integer> parameters = new ArrayList<>();
    StringJoiner order = new StringJoiner(", ");
    keyColumns.forEach(
        (column, index) -> {
          if (column.storedSql() != null) {
            order.add(KnownServer.keyColumn(cells.size()));
            cells.add(column.storedSql());
            parameters.add(index);
          }
        });
    if (!cells.isEmpty() && plain.size() > 1) {
      List<Parameter> values = new ArrayList<>();
      plain.forEach(key -> parameters.forEach(index -> values.add(key.values.get(index))));
      server.ask(
          "SELECT "
              + Dialect.POSITION
              + ", DENSE_RANK() OVER (ORDER BY "
              + order
              + ") FROM "
              + server.keyTable(plain.size(), cells)
              + " LIMIT "
              + plain.size(),
          values,
          0,
          rows -> {
            while (rows.next()) {
              ranks[rows.getInt(1)] = rows.getInt(2);
            }
          });
    }
    return ranks;
  }

  /** The step may insert such a key again and again, since it does not find what was stored. */
  boolean hasWildKeys() {
    return !wild.isEmpty();
  }

  /**
   * Drops the answers that the write may change, and notes its group if it has one. False if it may
   * change any.
   */
  boolean apply(Write write) {
    wild.forEach(key -> key.rows = null);
    List<Parameter> tuple = new ArrayList<>();
    for (Column column : keyColumns.keySet()) {
      Parameter value = write.keptValue(column);
      if (value == null) {
        return applyByIdentity(write);
      }
      tuple.add(value);
    }
    List<LookupKey> group = groups.get(tuple);
    if (group == null) {
      return false;
    }
    group.forEach(key -> key.rows = null);
    write.belongsTo(group);
    return true;
  }

  /** An update that leaves the tested columns alone changes only answers that show its row. */
  private boolean applyByIdentity(Write write) {
    if (write.inserts() || tested.stream().anyMatch(write::assigns)) {
      return false;
    }
    for (int i = 0; i < selected.size(); i++) {
      Long wanted = write.keptNumber(selected.get(i));
      if (wanted != null) {
        for (LookupKey key : keys) {
          if (shows(key, i, wanted)) {
            key.rows = null;
            write.belongsTo(selected.get(i).isIdentifying() ? key.group : null);
          }
        }
        return true;
      }
    }
    return false;
  }

  private static boolean shows(LookupKey key, int column, long wanted) {
    if (key.rows != null) {
      for (Object[] row : key.rows) {
        Object value = row[column];
        if (value instanceof Number
            ? ((Number) value).doubleValue() == (double) wanted
            : value != null) {
          return true;
        }
      }
    }
    return false;
  }
}
