package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Forecast;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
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
public abstract class Dialect {
  /** Drivers count parameters in 15 or 16 bits. */
  public static final int MOST_PARAMETERS = 30_000;

  static final long MOST_REQUEST_BYTES = 4 << 20;

  /** The position of a key, in a table of keys and in the answers. */
  public static final String POSITION = "flowopt_n";

  /** Takes each result of a request. */
  public interface Results {
    void read(ResultSet results) throws SQLException;
  }

  public final Connection connection;

  /** The accelerator's own. */
  long roundTrips;

  private final Map<String, Table> tables = new HashMap<>();

  Dialect(Connection connection) {
    this.connection = connection;
  }

  public static Dialect of(Connection connection, boolean eager, boolean standardSql)
      throws SQLException, Refusal {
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
    if (!product.equals("H2") && !standardSql) {
      throw new Refusal(Forecast.untried(product + " " + about.getDatabaseMajorVersion()));
    }
    if (!eager && about.getURL().matches("jdbc:h2:(?!tcp:|ssl:).*")) {
      throw new Refusal(Forecast.EMBEDDED);
    }
    return new StandardSql(connection);
  }

  public final Table table(TableName name) throws SQLException, Refusal {
    Table table = tables.get(name.toString());
    if (table == null) {
      table = describe(name);
      tables.put(name.toString(), table);
    }
    return table;
  }

  public final long roundTrips() {
    return roundTrips;
  }

  /** Counts requests that did not go through {@link #ask}. */
  public final void count(int requests) {
    roundTrips += requests;
  }

  /** Refuses all but an ordinary table. */
  abstract Table describe(TableName name) throws SQLException, Refusal;

  /** Refuses a query in which the name of a harmless function may mean one of the user's. */
  public abstract void checkCalls(Query query) throws SQLException, Refusal;

  /** Refuses a query whose answer for such parameters could depend on the database's plan. */
  public void checkComparisons(Query query, List<Parameter> values) throws SQLException, Refusal {}

  /** Whether which of several matches comes first depends on when the table was read before. */
  public boolean hasFickleOrder(Query query) {
    return false;
  }

  /** Whether a result column reads the same in the accelerator's queries as in the step's own. */
  public boolean readsAlike(int type, String typeName) {
    return SqlTypes.isCommon(type);
  }

  public long requestBytes() {
    return MOST_REQUEST_BYTES;
  }

  /** Sends a query that only reads. If it fails, the transaction is as it was. */
  public void ask(String sql, List<Parameter> values, int maxRows, Results results)
      throws SQLException {
    roundTrips++;
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setFetchSize(0);
      statement.setMaxRows(maxRows);
      Parameter.bind(values, statement);
      try (ResultSet found = statement.executeQuery()) {
        results.read(found);
      }
    }
  }

  /** As {@link #ask}, for one statement that looks many keys up. */
  public void askForKeys(String sql, List<Parameter> values, int maxRows, Results results)
      throws SQLException {
    ask(sql, values, maxRows, results);
  }

  /** A message could hold a row's values. */
  public static String nameOf(Throwable failure) {
    return failure instanceof SQLException
        ? "SQL state " + ((SQLException) failure).getSQLState()
        : failure.getClass().getSimpleName();
  }

  /** A name without its quotes. */
  static String unquoted(String name, UnaryOperator<String> ifBare) {
    String quote = name.substring(0, 1);
    return quote.equals("\"") || quote.equals("`")
        ? name.substring(1, name.length() - 1).replace(quote + quote, quote)
        : ifBare.apply(name);
  }
}
