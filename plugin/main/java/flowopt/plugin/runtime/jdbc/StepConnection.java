package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.RecentKeys;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Change;
import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.calls.Proxies;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.KnownServer;
import flowopt.plugin.runtime.jdbc.dialects.Table;
import flowopt.plugin.runtime.jdbc.reads.ReadAhead;
import flowopt.plugin.runtime.jdbc.reads.ResultColumns;
import flowopt.plugin.runtime.jdbc.reads.StoredResult;
import flowopt.plugin.runtime.jdbc.writes.MultiRowInsert;
import flowopt.plugin.runtime.jdbc.writes.PendingWrites;
import flowopt.plugin.runtime.jdbc.writes.Write;
import flowopt.plugin.runtime.jdbc.writes.WriteStatement;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The connection of one copy of a step. It passes each call on until the fast path is worth it. */
public final class StepConnection {
  public static final String RAN_AS_STOCK = "Ran as stock, since ";
  public static final String TOO_FEW_ROWS = "too few rows waited for it";

  /** What reading the SQL and the catalog costs, the first time in a JVM and later. */
  private static final long COLD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private static final long WARM_START_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  /** No statement takes less on the fast path. A row of a driver's batch takes twice that. */
  private static final double FAST_NANOS = 3_500;

  private static final AtomicBoolean WARM = new AtomicBoolean();

  private final Connection real;
  private final ConnectedStep step;
  private final Options options;
  private final Connection standIn = Proxies.of(Connection.class, this::call);
  private final RecentKeys recentKeys = new RecentKeys();
  private @Nullable Dialect dialect;
  private @Nullable ResultSetMetaData columns;
  private @Nullable ReadAhead readAhead;
  private @Nullable PendingWrites pending;
  private boolean refused;
  private @Nullable String reason;
  private long stockNanos;
  private long statements;
  private long accelerated;

  /** The rows of a batch did not have a round trip each. */
  private long batched;

  private interface Preparation {
    void run(Dialect known) throws SQLException, Refusal;
  }

  public StepConnection(Connection real, ConnectedStep step, Options options) {
    this.real = real;
    this.step = step;
    this.options = options;
  }

  public Connection connection() {
    return standIn;
  }

  /** The stand-in for a statement that the step prepared before it had this connection. */
  public PreparedStatement adopt(PreparedStatement statement, String sql) {
    return new StepStatement(this, statement, sql, false).standIn;
  }

  private @Nullable Object call(Method method, Object[] arguments) throws Throwable {
    switch (method.getName()) {
      case "prepareStatement":
        PreparedStatement statement =
            (PreparedStatement) Objects.requireNonNull(Proxies.forward(real, method, arguments));
        return new StepStatement(this, statement, (String) arguments[0], arguments.length == 2)
            .standIn;
      case "getMetaData":
      case "getAutoCommit":
      case "isClosed":
        break;
      case "commit":
        sendWrites();
        break;
      default:
        beforeAnything();
    }
    try {
      return Proxies.forward(real, method, arguments);
    } catch (SQLException e) {
      forget();
      throw e;
    }
  }

  /** The step has taken this row. */
  public void nextRow(Object[] row) {
    if (readAhead != null && readAhead.couldChangeOrder()) {
      refuse("several rows may match in no defined order");
    }
    if (readAhead != null) {
      readAhead.nextRow(row);
    }
  }

  public boolean holdsWrites() {
    return pending != null && !pending.isEmpty();
  }

  /**
   * Executes the writes that were put off.
   *
   * @throws LateFailure for the first that fails
   */
  public void sendWrites() {
    if (pending != null) {
      pending.send();
    }
  }

  /** Drops what was read ahead. */
  public void forget() {
    if (readAhead != null) {
      readAhead.forget();
    }
  }

  /** Before a call whose effect is not known. */
  void beforeAnything() {
    sendWrites();
    forget();
  }

  /** Other drivers, such as Derby's, may reject a plain value as soon as it is set. */
  boolean defersValues() {
    return dialect instanceof KnownServer;
  }

  void ranAsStock(long nanos) {
    stockNanos += nanos;
  }

  ResultSet query(StepStatement statement) throws SQLException {
    boolean isLookup = step.isLookup(statement.standIn);
    statements += isLookup ? 1 : 0;
    ResultSetMetaData known = columns;
    if (isLookup && known != null && readAhead == null && statement.values() != null) {
      prepare(found -> readAhead = readAheadFor(statement, found, known));
    }
    List<Parameter> values = isLookup && readAhead != null ? statement.values() : null;
    ResultSet answer =
        values == null || readAhead == null ? null : readAhead.answer(values, statement.stockNanos);
    if (answer != null) {
      accelerated++;
      return answer;
    }
    sendWrites();
    ResultSet results = statement.execute(statement.real::executeQuery);
    if (isLookup && known == null && !refused) {
      Optional.ofNullable(step.writes() ? statement.values() : null).ifPresent(recentKeys::add);
      columns = isWorthIt(statement) ? StoredResult.copyOf(results.getMetaData()) : null;
    }
    return results;
  }

  private ReadAhead readAheadFor(StepStatement statement, Dialect found, ResultSetMetaData known)
      throws SQLException, Refusal {
    Query query = Query.parse(statement.sql);
    found.checkCalls(query);
    found.checkComparisons(query, Objects.requireNonNull(statement.values()));
    for (TableName name : query.tables()) {
      Table table = found.table(name);
      if (step.writes()) {
        table.checkWriting();
        Lookup lookup =
            query.lookup().orElseThrow(() -> new Refusal("its conditions are not understood"));
        if (table.columns(lookup.where().columns()).stream()
            .anyMatch(column -> column.isComputed())) {
          throw new Refusal("it looks up by a column that the database computes");
        }
      }
    }
    ResultColumns resultColumns =
        new ResultColumns(known, statement.real.getMaxRows(), found, step);
    return new ReadAhead(found, step, query, resultColumns, options.eager, this::sendWrites);
  }

  /** Kettle's steps do not look at the count. */
  int update(StepStatement statement) throws SQLException {
    statements++;
    if (statement.target == null && (readAhead != null || isWorthIt(statement))) {
      prepare(found -> prepareToWrite(statement, found));
    }
    List<Parameter> values = statement.target == null ? null : statement.values();
    if (values == null || statement.target == null) {
      beforeAnything();
    } else {
      Write write = new Write(statement.target, values);
      if (readAhead != null) {
        readAhead.beforeWrite(write, statement.stockNanos);
      }
      if (statement.waits
          && !refused
          && statement.hasSettled()
          && pending != null
          && pending.add(write, statement.stockNanos)) {
        return 1;
      }
      sendWrites();
    }
    return statement.execute(statement.real::executeUpdate);
  }

  private static WriteStatement targetOf(StepStatement statement, Dialect found)
      throws SQLException, Refusal {
    Change change = Change.parse(statement.sql);
    return new WriteStatement(statement.real, change, found.table(change.table()));
  }

  private void prepareToWrite(StepStatement statement, Dialect found) throws SQLException, Refusal {
    WriteStatement target = targetOf(statement, found);
    pending = pending == null ? new PendingWrites((KnownServer) found, step) : pending;
    String obstacle =
        real.getAutoCommit()
            ? "each write is committed on its own"
            : statement.returnsKeys
                ? "each insert waits for the key that the database gives it"
                : pending.obstacle(target).orElse(null);
    statement.target = target;
    statement.waits = obstacle == null;
    reason = obstacle == null ? reason : obstacle;
  }

  int[] executeBatch(StepStatement statement) throws SQLException {
    int rows = statement.batchSize();
    statements += rows;
    beforeAnything();
    if (statement.multiRow != null && statement.multiRow.insert(statement.batch)) {
      statement.batch.clear();
      accelerated += rows;
      batched += rows;
      int[] counts = new int[rows];
      Arrays.fill(counts, 1);
      return counts;
    }
    int[] counts = statement.executeDriversBatch();
    if (statement.multiRow == null && statement.sql.startsWith("INSERT") && isWorthIt(statement)) {
      prepare(
          found -> {
            WriteStatement target = targetOf(statement, found);
            statement.multiRow = new MultiRowInsert((KnownServer) found, target);
          });
    }
    return counts;
  }

  /** The time so far stands for the rows that the source has yet to give. */
  private boolean isWorthIt(StepStatement statement) {
    if (refused || !statement.hasSettled()) {
      return false;
    }
    double share = 1 - FAST_NANOS / Math.max(FAST_NANOS, (double) statement.stockNanos);
    double saving = share * (stockNanos + step.waiting() * statement.stockNanos);
    return options.eager
        || (saving >= (WARM.get() ? WARM_START_NANOS : COLD_START_NANOS) && !recentKeys.repeat());
  }

  /** Reads only, so whatever goes wrong here leaves the step to go on as stock. */
  private void prepare(Preparation preparation) {
    if (refused) {
      return;
    }
    try {
      dialect = dialect == null ? Dialect.of(real, options.eager, options.standardSql) : dialect;
      preparation.run(dialect);
      WARM.set(true);
    } catch (Refusal refusal) {
      refuse(refusal.reason());
    } catch (SQLException | RuntimeException | LinkageError e) {
      refuse("reading the catalog failed with " + Dialect.nameOf(e));
    }
  }

  private void refuse(String why) {
    refused = true;
    reason = why;
    readAhead = null;
  }

  /** The sentence for the log. */
  public String outcome() {
    long fast = accelerated + (pending == null ? 0 : pending.grouped());
    String why = reason != null || readAhead == null ? reason : readAhead.shortfall().orElse(null);
    if (fast == 0 || dialect == null) {
      String usual =
          recentKeys.repeat() ? "it writes the same few keys again and again" : TOO_FEW_ROWS;
      return RAN_AS_STOCK + (why == null ? usual : why) + ".";
    }
    return "Accelerated "
        + fast
        + " of "
        + statements
        + " statements, "
        + (batched > 0
            ? "as inserts of many rows."
            : "which saved " + Math.max(0, fast - dialect.roundTrips()) + " round trips.")
        + (why == null ? "" : " The rest ran as stock, since " + why + ".");
  }
}
