package flowopt.plugin.engine.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * A connection of this process, with what it takes to end its query. A server goes on with a query
 * whose client has gone, until it has a row to send.
 */
public final class OpenConnection {
  /** Under the time for which the parent waits for this process to end. */
  private static final long PATIENCE_SECONDS = 3;

  private static final Set<OpenConnection> ALL = ConcurrentHashMap.newKeySet();
  private static volatile boolean exiting;

  final Connection jdbc;
  final Set<Statement> statements = ConcurrentHashMap.newKeySet();
  private final boolean mayWrite;
  private volatile boolean ending;

  OpenConnection(Connection jdbc, boolean mayWrite) {
    this.jdbc = jdbc;
    this.mayWrite = mayWrite;
    ALL.add(this);
  }

  /** After a run. One that may write is left to Kettle, which may be about to commit it. */
  public static void endReaders() {
    end(connection -> !connection.mayWrite);
  }

  public static void endAll() {
    exiting = true;
    end(connection -> true);
  }

  boolean isEnding() {
    return ending || exiting;
  }

  /** Each on a thread of its own, since a server that does not answer would hold up the rest. */
  private static void end(Predicate<OpenConnection> which) {
    List<Thread> threads = new ArrayList<>();
    for (OpenConnection connection : new ArrayList<>(ALL)) {
      if (which.test(connection)) {
        ALL.remove(connection);
        connection.ending = true;
        Thread thread = new Thread(connection::end, "flowopt cancel");
        thread.start();
        threads.add(thread);
      }
    }
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    try {
      for (Thread thread : threads) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void end() {
    attempt(
        () -> {
          if (!jdbc.isClosed()) {
            cancel();
            // A query that was on its way has missed the first.
            TimeUnit.MILLISECONDS.sleep(50);
            cancel();
            attempt(() -> jdbc.abort(Runnable::run));
            attempt(jdbc::rollback);
            jdbc.close();
          }
        });
  }

  private void cancel() {
    // PostgreSQL's Statement.cancel does nothing while further rows of a result are fetched.
    attempt(
        () -> {
          Connection driversOwn = jdbc.unwrap(Connection.class);
          driversOwn.getClass().getMethod("cancelQuery").invoke(driversOwn);
        });
    statements.forEach(statement -> attempt(statement::cancel));
  }

  /** Something that a driver may not offer. */
  public interface Call {
    void run() throws SQLException, ReflectiveOperationException, InterruptedException;
  }

  /** Returns whether it worked. */
  public static boolean attempt(Call call) {
    try {
      call.run();
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (SQLException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      return false;
    }
  }
}
