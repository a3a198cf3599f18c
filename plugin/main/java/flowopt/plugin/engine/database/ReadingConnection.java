package flowopt.plugin.engine.database;

import flowopt.accelerator.sql.Query;
import flowopt.steps.source.SqlDialect;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The connection that a measured step gets. It sends only SQL that its judge admits, inside one
 * read-only transaction that is never committed.
 *
 * <p>A transaction, because drivers ignore {@code setReadOnly} or pass it on only at times, and
 * because a setting of the session would reach the next client of a pooler such as PgBouncer.
 */
public final class ReadingConnection implements InvocationHandler {
  /** Decides on each text, and hears of those that the server turned down. */
  interface Judge {
    void admit(String sql) throws SQLException;

    void triedToWrite(String sql);
  }

  /** The standard's SQLSTATE for a write in a read-only transaction. */
  private static final String READ_ONLY_TRANSACTION = "25006";

  private static final int FETCH_ROWS = 1_000;

  private final OpenConnection open;
  private final SqlDialect dialect;
  private final Judge judge;
  private boolean holdsTransaction;

  ReadingConnection(OpenConnection open, SqlDialect dialect, Judge judge) {
    this.open = open;
    this.dialect = dialect;
    this.judge = judge;
  }

  /** The driver's own connection behind one that Kettle shares between steps. */
  static Connection unwrapped(Connection connection) {
    Object handler =
        Proxy.isProxyClass(connection.getClass()) ? Proxy.getInvocationHandler(connection) : null;
    return handler instanceof ReadingConnection
        ? ((ReadingConnection) handler).open.jdbc
        : connection;
  }

  /** Asks for a query's plan, in the same transaction. Plain EXPLAIN does not run the query. */
  public static PreparedStatement explain(Connection guarded, Query query) throws SQLException {
    ReadingConnection reading = (ReadingConnection) Proxy.getInvocationHandler(guarded);
    reading.judge.admit(query.text());
    PreparedStatement statement = reading.open.jdbc.prepareStatement("EXPLAIN " + query.text());
    return (PreparedStatement) reading.watched(statement, PreparedStatement.class, query.text());
  }

  Connection asJdbc() {
    return proxy(Connection.class, this);
  }

  /** Begins the transaction. Fails if a database that has a read-only mode does not enter it. */
  void makeReadOnly() throws SQLException {
    holdsTransaction = true;
    Connection jdbc = open.jdbc;
    if (dialect == SqlDialect.MYSQL) {
      jdbc.setAutoCommit(false);
      execute("START TRANSACTION READ ONLY");
    } else if (dialect == SqlDialect.POSTGRESQL || dialect == SqlDialect.ORACLE) {
      jdbc.setAutoCommit(false);
      execute("SET TRANSACTION READ ONLY");
    } else {
      OpenConnection.attempt(() -> jdbc.setReadOnly(true));
      OpenConnection.attempt(() -> jdbc.setAutoCommit(false));
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = open.jdbc.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    String name = method.getName();
    if (holdsTransaction && name.matches("commit|rollback|setAutoCommit|setReadOnly")) {
      return null;
    } else if (holdsTransaction && name.equals("close")) {
      // Some drivers commit on closing, and a JNDI pool hands the connection on as it is.
      OpenConnection.attempt(open.jdbc::rollback);
      OpenConnection.attempt(() -> open.jdbc.setReadOnly(false));
    }
    String sql = name.startsWith("prepare") ? admitted(arguments) : "";
    Object result = call(open.jdbc, method, arguments);
    if (name.equals("createStatement") && result != null && loadsWholeResults()) {
      ((Statement) result).setFetchSize(FETCH_ROWS);
    }
    return result instanceof Statement
        ? watched((Statement) result, method.getReturnType(), sql)
        : result;
  }

  /** Kettle asks these drivers for parts only if the connection has their own type. */
  private boolean loadsWholeResults() {
    return dialect == SqlDialect.POSTGRESQL || dialect == SqlDialect.MYSQL;
  }

  private Object watched(Statement statement, Class<?> type, String prepared) {
    open.statements.add(statement);
    return proxy(
        type,
        (proxy, method, arguments) -> {
          String name = method.getName();
          if (name.startsWith("execute") || name.equals("addBatch")) {
            String sql = arguments == null ? prepared : admitted(arguments);
            return execute(statement, method, arguments, sql);
          } else if (name.equals("close")) {
            // Only afterwards, since closing a streamed result reads it to its end.
            statement.close();
            open.statements.remove(statement);
            return null;
          }
          return call(statement, method, arguments);
        });
  }

  private @Nullable Object execute(
      Statement statement, Method method, Object @Nullable [] arguments, String sql)
      throws Throwable {
    if (open.isEnding()) {
      throw new SQLException("The run was stopped");
    }
    try {
      return call(statement, method, arguments);
    } catch (SQLException e) {
      if (READ_ONLY_TRANSACTION.equals(e.getSQLState())) {
        judge.triedToWrite(sql);
      }
      if (holdsTransaction && !open.isEnding()) {
        beginAgain();
      }
      throw e;
    }
  }

  /** An error may have ended the transaction, and a step with an error hop goes on. */
  private void beginAgain() throws SQLException {
    OpenConnection.attempt(open.jdbc::rollback);
    if (!OpenConnection.attempt(this::makeReadOnly)) {
      open.jdbc.close();
    }
  }

  private String admitted(Object @Nullable [] arguments) throws SQLException {
    String sql = String.valueOf(Objects.requireNonNull(arguments)[0]);
    judge.admit(sql);
    return sql;
  }

  private static @Nullable Object call(Object real, Method method, Object @Nullable [] arguments)
      throws Throwable {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            ReadingConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
