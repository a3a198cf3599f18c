package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Forecast;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  /** H2 probes an index of texts with a number as if it were sorted by number, and misses rows. */
  @Override
  public void checkComparisons(Query query, List<Parameter> values) throws SQLException, Refusal {
    Lookup lookup = query.lookup().get();
    Map<Integer, String> compared = new LinkedHashMap<>();
    lookup.where().terms().forEach(term -> compared.putAll(term.compared()));
    if (compared.isEmpty()) {
      return;
    }
    List<String> unlike = new ArrayList<>();
    ask(
        "SELECT "
            + String.join(", ", compared.values())
            + " FROM "
            + lookup.from()
            + " WHERE 1 = 0",
        Collections.emptyList(),
        0,
        none -> {
          int column = 0;
          for (Map.Entry<Integer, String> pair : compared.entrySet()) {
            int type = none.getMetaData().getColumnType(++column);
            if (!SqlTypes.comparesAsItIs(values.get(pair.getKey()), type)) {
              unlike.add(pair.getValue());
            }
          }
        });
    if (!unlike.isEmpty()) {
      throw new Refusal("it compares " + unlike.get(0) + " with a value of another type");
    }
  }

  /** A union may drop the padding of a column of fixed width, as H2's does. */
  @Override
  public boolean readsAlike(int type, String typeName) {
    return super.readsAlike(type, typeName)
        && type != Types.CHAR
        && type != Types.NCHAR
        && type != Types.BINARY;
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
