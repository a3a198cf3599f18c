package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Forecast;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** H2, and any database on request. JDBC does not show triggers, so steps that write stay stock. */
final class StandardSql extends Dialect {
  /** About a hundred branches and a thousand parameters, which every known database takes. */
  private static final long REQUEST_BYTES = 30_000;

  StandardSql(Connection connection) {
    super(connection);
  }

  /** A name without a schema must be a table in every schema that has it. */
  @Override
  Table describe(TableName name) throws SQLException, Refusal {
    DatabaseMetaData about = connection.getMetaData();
    UnaryOperator<String> folded =
        about.storesUpperCaseIdentifiers()
            ? bare -> bare.toUpperCase(Locale.ROOT)
            : about.storesLowerCaseIdentifiers()
                ? bare -> bare.toLowerCase(Locale.ROOT)
                : bare -> bare;
    String schema = name.schema().map(given -> unquoted(given, folded)).orElse(null);
    String wanted = unquoted(name.name(), folded);
    boolean found = false;
    roundTrips++;
    try (ResultSet tables = about.getTables(null, schema, wanted, null)) {
      while (tables.next()) {
        if (wanted.equalsIgnoreCase(tables.getString("TABLE_NAME"))) {
          if (!tables.getString("TABLE_TYPE").matches("(BASE )?TABLE")) {
            throw Table.notPlain(name);
          }
          found = true;
        }
      }
    }
    if (!found) {
      throw Table.notPlain(name);
    }
    Table table = new Table(folded);
    table.obstacleToWriting = Forecast.READING_ONLY;
    return table;
  }

  @Override
  public void checkCalls(Query query) throws Refusal {
    if (!query.lookup().isPresent()) {
      throw new Refusal("on this database only a plain lookup in one table is accelerated");
    }
  }

  @Override
  public long requestBytes() {
    return REQUEST_BYTES;
  }

  /** Some databases end a transaction at any error. */
  @Override
  public void ask(String sql, List<Parameter> values, int maxRows, Results results)
      throws SQLException {
    if (connection.getAutoCommit() || !connection.getMetaData().supportsSavepoints()) {
      super.ask(sql, values, maxRows, results);
      return;
    }
    roundTrips += 2;
    Savepoint start = connection.setSavepoint();
    try {
      super.ask(sql, values, maxRows, results);
    } catch (SQLException e) {
      connection.rollback(start);
      throw e;
    } finally {
      release(start);
    }
  }

  private void release(Savepoint savepoint) {
    try {
      connection.releaseSavepoint(savepoint);
    } catch (SQLException e) {
      // Oracle and SQL Server release savepoints only with their transaction.
      roundTrips--;
    }
  }
}
