package flowopt.loads;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A database that serves one load after another, and a session of the test's own in it. */
final class Workspace implements AutoCloseable {
  private final TestDatabase database;
  private final Connection session;
  private final Dbms dbms;
  private List<String> tables = List.of();

  Workspace(Dbms dbms) throws SQLException {
    this.dbms = dbms;
    database = dbms.create();
    session = database.connect();
    if (dbms == Dbms.POSTGRESQL) {
      database.execute(
          "CREATE EXTENSION citext SCHEMA pg_catalog",
          "CREATE COLLATION pg_catalog.loose"
              + " (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
    }
    if (dbms.hasServer()) {
      admitPlainUser();
    }
  }

  private void admitPlainUser() throws SQLException {
    String user = Wire.PLAIN_USER;
    String password = "'" + database.password() + "'";
    synchronized (Workspace.class) {
      if (dbms.isMariaDb()) {
        database.execute(
            "GRANT SELECT, INSERT, UPDATE, DELETE, DROP, EXECUTE ON %s.* TO %s@'%s' IDENTIFIED BY %s"
                .formatted(database.name(), user, TestDatabase.HOST, password));
        return;
      }
      if (rows("SELECT FROM pg_roles WHERE rolname = '" + user + "'").isEmpty()) {
        database.execute("CREATE USER " + user + " PASSWORD " + password);
      }
      database.execute(
          "ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO " + user,
          "ALTER DEFAULT PRIVILEGES GRANT USAGE ON SEQUENCES TO " + user,
          "ALTER DEFAULT PRIVILEGES GRANT SELECT, INSERT, UPDATE, DELETE, TRUNCATE ON TABLES TO "
              + user);
    }
  }

  TestDatabase database() {
    return database;
  }

  void reset(List<String> script) throws SQLException {
    List<String> statements = new ArrayList<>(emptying());
    statements.addAll(script);
    try (Statement statement = session.createStatement()) {
      // A session that a run has left in a transaction must not hold up the others for good.
      statement.setQueryTimeout(60);
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    tables = names("TABLE");
  }

  private List<String> emptying() throws SQLException {
    String name = database.name();
    return switch (dbms) {
      case POSTGRESQL -> List.of("DROP SCHEMA public CASCADE", "CREATE SCHEMA public");
      case MARIADB, MYSQL_DRIVER ->
          List.of("DROP DATABASE " + name, "CREATE DATABASE " + name, "USE " + name);
      case H2 -> List.of("DROP ALL OBJECTS");
      // By their names, a table comes before the one that it refers to.
      case HSQLDB, DERBY, SQLITE ->
          names("TABLE").stream()
              .sorted(String.CASE_INSENSITIVE_ORDER.reversed())
              .map("DROP TABLE \"%s\""::formatted)
              .toList();
    };
  }

  private List<String> names(String tableType) throws SQLException {
    if (dbms.isMariaDb()) {
      return rows(
          "SELECT table_name FROM information_schema.tables WHERE table_schema = database()"
              + " AND table_type LIKE '%"
              + tableType
              + "'");
    }
    List<String> names = new ArrayList<>();
    try (ResultSet found =
        session.getMetaData().getTables(null, session.getSchema(), "%", new String[] {tableType})) {
      while (found.next()) {
        names.add(found.getString("TABLE_NAME"));
      }
    }
    return names;
  }

  /** The committed rows, sorted. PostgreSQL also tells which commit wrote each. */
  Map<String, List<String>> tables() throws SQLException {
    Map<String, List<String>> contents = new TreeMap<>();
    for (String table : tables) {
      String query =
          dbms.isMariaDb()
              ? "SELECT * FROM `%s`"
              : dbms == Dbms.POSTGRESQL
                  ? "SELECT t::text, 'commit ' || dense_rank() OVER"
                      + " (ORDER BY pg_xact_commit_timestamp(xmin)) FROM ONLY \"%s\" t"
                  : "SELECT * FROM \"%s\"";
      contents.put(
          "table " + table,
          rows(query.formatted(table)).stream().map(Outcome::withoutClock).sorted().toList());
    }
    return contents;
  }

  /** How far each sequence and each serial key has got. */
  List<String> sequences() throws SQLException {
    List<String> found = new ArrayList<>();
    if (dbms == Dbms.POSTGRESQL) {
      found.addAll(rows("SELECT sequencename, last_value FROM pg_sequences"));
    } else if (dbms.isMariaDb()) {
      found.addAll(
          rows(
              "SELECT table_name, auto_increment FROM information_schema.tables"
                  + " WHERE table_schema = database() AND auto_increment > 0"));
      for (String name : names("SEQUENCE")) {
        found.addAll(rows("SELECT '" + name + "', next_not_cached_value FROM " + name));
      }
    } else if (dbms == Dbms.H2) {
      found.addAll(rows("SELECT sequence_name, base_value FROM information_schema.sequences"));
      found.addAll(
          rows(
              "SELECT table_name, identity_base FROM information_schema.columns"
                  + " WHERE table_schema = current_schema AND is_identity = 'YES'"));
    }
    return found.stream().sorted().toList();
  }

  private List<String> rows(String query) throws SQLException {
    return TestDatabase.rows(session, query);
  }

  @Override
  public void close() throws SQLException {
    session.close();
    database.close();
  }
}
