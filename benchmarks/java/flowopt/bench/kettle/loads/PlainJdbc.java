package flowopt.bench.kettle.loads;

import static java.util.stream.Collectors.joining;

import flowopt.bench.kettle.loads.LoadCase.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A load as a program written for it alone, which is the limit for any accelerator. It reads a
 * thousand keys at a time, writes in batches, and commits as often as the step does by default.
 */
final class PlainJdbc {
  private static final int WINDOW = 1000;
  private static final String INSERT = "INSERT INTO t VALUES (?, ?, ?)";
  private static final String UPDATE = "UPDATE t SET label = ?, amount = ? WHERE id = ?";
  private static final String NEW_VERSION =
      "INSERT INTO t (tk, version, id, label, amount, date_from, date_to)"
          + " VALUES (?, ?, ?, ?, ?, '1900-01-01', '2199-12-31')";

  private final LoadCase load;
  private final Connection connection;
  private final Map<String, PreparedStatement> batches = new LinkedHashMap<>();
  private int writes;
  private long lastKey;

  private PlainJdbc(LoadCase load, Connection connection) {
    this.load = load;
    this.connection = connection;
  }

  static void run(LoadCase load, List<Row> rows, Connection connection) throws SQLException {
    new PlainJdbc(load, connection).run(rows);
  }

  private void run(List<Row> rows) throws SQLException {
    connection.setAutoCommit(false);
    if (load == LoadCase.DIMENSION_UPDATE || load == LoadCase.COMBINATION) {
      lastKey = read("SELECT 0, max(tk) FROM t").get(0L);
    }
    if (load == LoadCase.DIMENSION_UPDATE) {
      write("INSERT INTO t (tk, version) VALUES (?, ?)", 0, 1);
    }
    for (int from = 0; from < rows.size(); from += WINDOW) {
      List<Row> window = rows.subList(from, Math.min(rows.size(), from + WINDOW));
      Map<Long, Long> stored = lookUp(window);
      for (Row row : window) {
        deal(row, stored.put(row.id(), row.amount()));
      }
      send();
    }
    connection.commit();
  }

  /** The stored amounts, by id. */
  private Map<Long, Long> lookUp(List<Row> window) throws SQLException {
    if (load == LoadCase.DELETE || load == LoadCase.TABLE_OUTPUT) {
      return new HashMap<>();
    }
    String ids = window.stream().map(row -> "" + row.id()).collect(joining(","));
    String rest = load == LoadCase.JOIN ? " AND since <= id ORDER BY since" : "";
    return read("SELECT id, amount FROM t WHERE id IN (" + ids + ")" + rest);
  }

  private void deal(Row row, Long stored) throws SQLException {
    boolean changed = stored != null && stored != row.amount();
    switch (load) {
      case LOOKUP, JOIN, DIMENSION_LOOKUP -> {}
      case DELETE -> write("DELETE FROM t WHERE id = ?", row.id());
      case DIMENSION_UPDATE -> {
        if (stored == null || changed) {
          write(NEW_VERSION, ++lastKey, changed ? 2 : 1, row.id(), row.name(), row.amount());
        }
        if (changed) {
          write("UPDATE t SET date_to = now() WHERE id = ? AND version = 1", row.id());
        }
      }
      case COMBINATION -> {
        if (stored == null) {
          write(
              "INSERT INTO t (tk, id, amount) VALUES (?, ?, ?)", ++lastKey, row.id(), row.amount());
        }
      }
      default -> {
        if (stored == null) {
          write(INSERT, row.id(), row.name(), row.amount());
        } else if (changed) {
          write(UPDATE, row.name(), row.amount(), row.id());
        }
      }
    }
  }

  private Map<Long, Long> read(String query) throws SQLException {
    Map<Long, Long> pairs = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        pairs.put(result.getLong(1), result.getLong(2));
      }
    }
    return pairs;
  }

  private void write(String sql, Object... values) throws SQLException {
    if (!batches.containsKey(sql)) {
      batches.put(sql, connection.prepareStatement(sql));
    }
    PreparedStatement batch = batches.get(sql);
    for (int i = 0; i < values.length; i++) {
      batch.setObject(i + 1, values[i]);
    }
    batch.addBatch();
    if (++writes % (load == LoadCase.TABLE_OUTPUT ? 1000 : 100) == 0) {
      send();
      connection.commit();
    }
  }

  private void send() throws SQLException {
    for (PreparedStatement batch : batches.values()) {
      batch.executeBatch();
    }
  }
}
