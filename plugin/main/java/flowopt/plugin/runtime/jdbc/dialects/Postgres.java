package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** PostgreSQL, where any error ends the transaction unless a savepoint stands before it. */
public final class Postgres extends KnownServer {
  private static final int OLDEST_VERSION = 12;
  private static final String SAVEPOINT = "SAVEPOINT flowopt_read";

  private boolean unicode;
  private boolean choosesPlans;

  /** The driver's settings, or a word for each that it does not tell. */
  private final String queryMode;

  private final String autosave;
  private final String rewritesInserts;

  Postgres(Connection connection) {
    super(connection);
    queryMode = driverSetting("getPreferQueryMode");
    autosave = driverSetting("getAutosave");
    rewritesInserts = driverSetting("getQueryExecutor", "isReWriteBatchedInsertsEnabled");
  }

  private String driverSetting(String... getters) {
    try {
      Class<?> type = Class.forName("org.postgresql.core.BaseConnection");
      Object value = connection.unwrap(type);
      for (String name : getters) {
        Method getter = type.getMethod(name);
        value = getter.invoke(value);
        type = getter.getReturnType();
      }
      return String.valueOf(value);
    } catch (ReflectiveOperationException | SQLException e) {
      return "unknown";
    }
  }

  /** Other servers also give this name. */
  boolean isGenuine() throws SQLException {
    if (!queryMode.startsWith("EXTENDED")
        || connection.getMetaData().getDatabaseMajorVersion() < OLDEST_VERSION) {
      return false;
    }
    StringBuilder version = new StringBuilder();
    ask(
        "SELECT version(), current_setting('server_encoding'), current_setting('plan_cache_mode', true)",
        Collections.emptyList(),
        0,
        row -> {
          row.next();
          version.append(row.getString(1));
          unicode = row.getString(2).equals("UTF8");
          choosesPlans = "auto".equals(row.getString(3));
        });
    return version.toString().matches("PostgreSQL (?!.*(Greenplum|Cloudberry|-YB-|Redshift)).*");
  }

  @Override
  Table describe(TableName name) throws SQLException, Refusal {
    return PostgresCatalog.describe(this, name, unicode);
  }

  @Override
  String usersFunctions() {
    return "SELECT proname FROM pg_proc WHERE pronamespace <> 'pg_catalog'::regnamespace AND provolatile = 'v'";
  }

  /** A query may clear a page of dead rows, and so decides where later rows are put. */
  @Override
  public boolean hasFickleOrder(Query query) {
    return !query.isOrderedOrByKey();
  }

  /** The driver reads the others differently once it has turned a statement to binary transfer. */
  @Override
  public boolean readsAlike(int type, String typeName) {
    return (SqlTypes.isCommon(type) && type != Types.REAL)
        || typeName.matches("uuid|jsonb?|citext");
  }

  /** The SQL may be several statements. */
  @Override
  public void ask(String sql, List<Parameter> values, int maxRows, Results results)
      throws SQLException {
    roundTrips++;
    boolean guarded = !connection.getAutoCommit();
    String request = guarded ? SAVEPOINT + ";" + sql + ";RELEASE " + SAVEPOINT : sql;
    try (PreparedStatement statement = connection.prepareStatement(request)) {
      statement.setFetchSize(0);
      statement.setMaxRows(maxRows);
      Parameter.bind(values, statement);
      for (boolean rows = statement.execute();
          rows || statement.getUpdateCount() != -1;
          rows = statement.getMoreResults()) {
        if (rows) {
          results.read(statement.getResultSet());
        }
      }
    } catch (SQLException e) {
      // To name a savepoint that is not there would itself end a sound transaction.
      if (guarded && !succeeds("SELECT 1")) {
        succeeds("ROLLBACK TO " + SAVEPOINT + ";RELEASE " + SAVEPOINT);
      }
      throw e;
    }
  }

  /**
   * Whether the server decides, from its past, if a prepared statement gets one generic plan or a
   * custom plan for each key.
   */
  public boolean choosesPlans() {
    return choosesPlans;
  }

  /**
   * As {@link #ask}, with generic or with custom plans. A plan that the server would not have
   * chosen may be very slow, so each statement has a time limit.
   */
  public void askWithPlans(
      boolean generic, String sql, List<Parameter> values, int maxRows, Results results)
      throws SQLException {
    String mode =
        "SET LOCAL statement_timeout = 250;SET LOCAL plan_cache_mode = "
            + (generic ? "force_generic_plan;" : "force_custom_plan;");
    askWith(mode, sql, values, maxRows, results);
  }

  /**
   * The server takes a probe of an index for a seek on a disk, and would rather read a large table
   * whole for each request. The step's own queries make those very probes.
   */
  @Override
  public void askForKeys(String sql, List<Parameter> values, int maxRows, Results results)
      throws SQLException {
    askWith("SET LOCAL random_page_cost = 0.01;", sql, values, maxRows, results);
  }

  /** The rollback ends the settings. */
  private void askWith(
      String settings, String sql, List<Parameter> values, int maxRows, Results results)
      throws SQLException {
    if (!connection.getAutoCommit()) {
      ask(settings + sql + ";ROLLBACK TO " + SAVEPOINT, values, maxRows, results);
      return;
    }
    try {
      ask("BEGIN;" + settings + sql + ";ROLLBACK", values, maxRows, results);
    } catch (SQLException e) {
      succeeds("ROLLBACK");
      throw e;
    }
  }

  private boolean succeeds(String sql) {
    roundTrips++;
    try (java.sql.Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  public String keyTable(int rows, List<String> cells) {
    String rest = "," + String.join(",", cells) + ")";
    StringJoiner sql = new StringJoiner(",", "(VALUES ", ") flowopt_k(" + POSITION);
    for (int row = 0; row < rows; row++) {
      sql.add("(" + row + rest);
    }
    return sql
        + IntStream.range(0, cells.size())
            .mapToObj(i -> "," + keyColumn(i))
            .collect(Collectors.joining())
        + ")";
  }

  /** Whether the driver sets savepoints of its own. */
  public boolean autosaves() {
    return !autosave.equals("NEVER");
  }

  /** Whether the driver makes one statement of a batch of inserts. */
  public boolean joinsInserts() {
    return !rewritesInserts.equals("false");
  }

  @Override
  public Optional<String> obstacleToMultiRow() {
    return rewritesInserts.equals("true")
        ? Optional.of("the driver joins the rows of a batch already")
        : Optional.empty();
  }

  @Override
  public boolean drawsKeysRowByRow() {
    return true;
  }

  @Override
  public boolean isBetweenTransactions() {
    return driverSetting("getTransactionState").equals("IDLE");
  }
}
