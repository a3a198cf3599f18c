package flowopt.plugin.engine.database;

import flowopt.steps.source.SqlDialect;
import flowopt.steps.source.SqlText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Asks a database's catalog whether a query could reach a function that is not built in. */
final class UserFunctions {
  /** An extension's function that is declared not to write, as citext's min is, does not count. */
  private static final String POSTGRESQL =
      "SELECT p.proname FROM pg_catalog.pg_proc p"
          + " JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace"
          + " WHERE n.nspname <> 'pg_catalog' AND n.nspname = ANY (pg_catalog.current_schemas(true))"
          + " AND (p.provolatile = 'v' OR NOT EXISTS (SELECT 1 FROM pg_catalog.pg_depend d"
          + " WHERE d.classid = p.tableoid AND d.objid = p.oid AND d.deptype = 'e'))";

  private static final String TAKING_ONE_ARGUMENT =
      " AND p.pronargs >= 1 AND p.pronargs - p.pronargdefaults <= 1";

  private static final String MYSQL =
      "SELECT routine_name FROM information_schema.routines"
          + " WHERE routine_schema = DATABASE() AND routine_type = 'FUNCTION'";

  private UserFunctions() {}

  /** The name of one such function. The catalogs of other databases are not read. */
  static Optional<String> reachedBy(SqlText sql, Connection connection, SqlDialect dialect)
      throws SQLException {
    Set<String> called = sql.calledNames();
    if (dialect == SqlDialect.POSTGRESQL) {
      Optional<String> found = find(called, connection, POSTGRESQL);
      return found.isPresent()
          ? found
          : find(sql.namesAfterDots(), connection, POSTGRESQL + TAKING_ONE_ARGUMENT);
    } else if (dialect == SqlDialect.MYSQL) {
      return find(called, connection, MYSQL);
    } else if (dialect == SqlDialect.H2 && !called.isEmpty()) {
      try (ResultSet aliases = connection.getMetaData().getProcedures(null, null, "%")) {
        return find(called, aliases, aliases.findColumn("PROCEDURE_NAME"));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> find(Set<String> names, Connection connection, String query)
      throws SQLException {
    if (names.isEmpty()) {
      return Optional.empty();
    }
    try (Statement statement = connection.createStatement();
        ResultSet functions = statement.executeQuery(query)) {
      return find(names, functions, 1);
    }
  }

  private static Optional<String> find(Set<String> names, ResultSet functions, int column)
      throws SQLException {
    while (functions.next()) {
      String name = functions.getString(column).toLowerCase(Locale.ROOT);
      if (names.contains(name)) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }
}
