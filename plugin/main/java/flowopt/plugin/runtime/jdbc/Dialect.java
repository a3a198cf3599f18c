package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.Forecast;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * One kind of database on one connection: its catalog, and how to say many things at once to it.
 */
abstract class Dialect {
  /** Drivers count parameters in 15 or 16 bits. */
  static final int MOST_PARAMETERS = 30_000;

  static final long MOST_REQUEST_BYTES = 4 << 20;

  /** The position of a key, in a table of keys and in the answers. */
  static final String POSITION = "flowopt_n";

  /** Takes each result of a request. */
  interface Results {
    void read(ResultSet results) throws SQLException;
  }

  final Connection connection;

  /** The accelerator's own. */
  long roundTrips;

  private final Map<String, Table> tables = new HashMap<>();

  Dialect(Connection connection) {
    this.connection = connection;
  }

  static Dialect of(Connection connection, Options options) throws SQLException, Refusal {
    DatabaseMetaData about = connection.getMetaData();
    String product = about.getDatabaseProductName();
    if (product.equals("PostgreSQL")) {
      Postgres postgres = new Postgres(connection);
      if (postgres.isGenuine()) {
        return postgres;
      }
    } else if (MariaDb.isGenuine(about)) {
      return new MariaDb(connection);
    }
    if (!product.equals("H2") && !options.standardSql) {
      throw new Refusal(Forecast.untried(product + " " + about.getDatabaseMajorVersion()));
    }
    if (!options.eager && about.getURL().matches("jdbc:h2:(?!tcp:|ssl:).*")) {
      throw new Refusal("the database runs inside Kettle, where a round trip costs nothing");
    }
    return new StandardSql(connection);
  }

  final Table table(TableName name) throws SQLException, Refusal {
    Table table = tables.get(name.toString());
    if (table == null) {
      table = describe(name);
      tables.put(name.toString(), table);
    }
    return table;
  }

  /** Refuses all but an ordinary table. */
  abstract Table describe(TableName name) throws SQLException, Refusal;

  /** Refuses a query in which the name of a harmless function may mean one of the user's. */
  abstract void checkCalls(Query query) throws SQLException, Refusal;

  /** Whether which of several matches comes first depends on when the table was read before. */
  boolean hasFickleOrder(Query query) {
    return false;
  }

  /** The way to send a query for many keys at once. */
  abstract Fetch repeated(Query query, Shape shape) throws Refusal;

  /** Whether a result column reads the same in the accelerator's queries as in the step's own. */
  boolean readsAlike(int type, String typeName) {
    return Shape.isCommon(type);
  }

  long requestBytes() {
    return MOST_REQUEST_BYTES;
  }

  /** Sends a query that only reads. If it fails, the transaction is as it was. */
  void ask(String sql, List<Value> values, int maxRows, Results results) throws SQLException {
    roundTrips++;
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setFetchSize(0);
      statement.setMaxRows(maxRows);
      Value.bind(values, statement);
      try (ResultSet found = statement.executeQuery()) {
        results.read(found);
      }
    }
  }

  /** A name without its quotes. */
  static String unquoted(String name, UnaryOperator<String> ifBare) {
    String quote = name.substring(0, 1);
    return quote.equals("\"") || quote.equals("`")
        ? name.substring(1, name.length() - 1).replace(quote + quote, quote)
        : ifBare.apply(name);
  }
}
