package flowopt.databases;

import flowopt.plugin.Processes;
import java.io.IOException;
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

/**
 * One database, and how its owner reaches it. Closing drops it.
 *
 * @param options the driver's options
 */
public record TestDatabase(
    Dbms dbms, int port, String name, String password, Map<String, String> options)
    implements AutoCloseable {
  public static final String HOST = "127.0.0.1";
  public static final String USER = "owner";

  TestDatabase(Dbms dbms, int port, String name, String password) {
    this(dbms, port, name, password, dbms.options());
  }

  public TestDatabase withOptions(Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(options);
    all.putAll(more);
    return new TestDatabase(dbms, port, name, password, all);
  }

  /** The same database, as it is reached through a relay. */
  public TestDatabase behind(Relay relay) {
    return new TestDatabase(dbms, relay.port(), name, password, options);
  }

  public String url() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    options.forEach((option, value) -> query.add(option + "=" + value));
    return dbms.scheme() + (dbms.hasServer() ? "//" + HOST + ":" + port + "/" : "") + name + query;
  }

  public Connection connect() throws SQLException {
    dbms.loadDriver();
    return DriverManager.getConnection(url(), USER, password);
  }

  /** Runs and commits each statement. */
  public void execute(String... statements) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Each row as its values with "|" between them. */
  public List<String> rows(String query) {
    try (Connection connection = connect()) {
      return rows(connection, query);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public static List<String> rows(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= columns; column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /** Runs a script in PostgreSQL's own client, which finds the files that it names in a folder. */
  public void psql(Path script, Path folder, Path log) throws IOException, InterruptedException {
    Processes.run(
        log,
        List.of("env", "PGPASSWORD=" + password, ServerPackage.program("psql"), "-X"),
        List.of("-h", HOST, "-p", port, "-U", USER, "-d", name, "-v", "ON_ERROR_STOP=1"),
        List.of("-v", "data=" + folder, "-c", "\\cd :data", "-f", script));
  }

  /** The samples' parameters, as NAME=VALUE. */
  public List<String> parameters() {
    return List.of(
        "DB_HOST=" + HOST,
        "DB_PORT=" + port,
        "DB_NAME=" + name,
        "DB_USER=" + USER,
        "DB_PASSWORD=" + password);
  }

  /** The {@code connection} element of a .ktr. */
  public String connectionXml(String connectionName) {
    return connectionXml(connectionName, Map.of());
  }

  /** With further attributes of the connection, such as USE_POOLING. */
  public String connectionXml(String connectionName, Map<String, String> attributes) {
    Map<String, String> all = new TreeMap<>(attributes);
    options.forEach(
        (option, value) -> all.put("EXTRA_OPTION_" + dbms.kettleType() + "." + option, value));
    StringBuilder list = new StringBuilder();
    all.forEach(
        (code, value) ->
            list.append(
                "<attribute><code>%s</code><attribute>%s</attribute></attribute>"
                    .formatted(code, value)));
    return """
        <connection><name>%s</name><server>%s</server><type>%s</type><access>Native</access>
        <database>%s</database><port>%d</port><username>%s</username><password>%s</password>
        <attributes>%s</attributes></connection>
        """
        .formatted(
            connectionName,
            dbms.hasServer() ? HOST : "",
            dbms.kettleType(),
            name,
            port,
            USER,
            password,
            list);
  }

  @Override
  public void close() {
    dbms.drop(this);
  }
}
