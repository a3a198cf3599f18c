package flowopt.differential.kettle.stock;

import flowopt.differential.kettle.Kettle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** One run's H2 database, if its data has one. It lives in memory until this is closed. */
final class OwnDatabase implements AutoCloseable {
  private Connection connection;

  OwnDatabase(String name, Path script) throws IOException, SQLException, ClassNotFoundException {
    if (Files.exists(script)) {
      Class.forName("org.h2.Driver");
      connection = DriverManager.getConnection("jdbc:h2:mem:" + name);
      try (Statement statement = connection.createStatement()) {
        statement.execute(Files.readString(script));
      }
    }
  }

  /** The rows of each table that the flow may write, in the order of their arrival. */
  Map<String, List<String>> written() throws SQLException {
    Map<String, List<String>> tables = new TreeMap<>();
    if (connection != null) {
      String names =
          "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_TYPE <> 'VIEW'"
              + " AND TABLE_NAME LIKE '%s%%'".formatted(Kettle.WRITTEN);
      for (String table : rows(names)) {
        tables.put(table, rows("SELECT * FROM " + table));
      }
    }
    return tables;
  }

  private List<String> rows(String query) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        StringJoiner line = new StringJoiner(";");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  @Override
  public void close() throws SQLException {
    if (connection != null) {
      connection.close();
    }
  }
}
