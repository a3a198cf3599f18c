package flowopt.plugin.engine.database;

import flowopt.plugin.engine.Run;
import flowopt.profile.run.Refusal;
import flowopt.profile.run.RunRequest;
import flowopt.steps.source.SqlDialect;
import flowopt.steps.source.SqlSession;
import flowopt.steps.source.SqlText;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleDatabaseException;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;

/**
 * Keeps one run from writing to a database. Only here is the SQL seen as it will be sent: with its
 * variables filled in, on the connection that shared.xml or JNDI really gives, in the server's own
 * dialect. A step whose SQL may write is refused, and the parent asks again without it.
 */
public final class DatabaseGuard {
  /** The attribute in which a connection's "SQL after connecting" waits to be judged. */
  private static final String HELD_BACK = "FLOWOPT_SQL_CONNECT";

  private static final Refusal WRITES_ON_CONNECTING =
      Refusal.ofConnection("its connection runs SQL on connecting that may write");

  private final TransMeta flow;
  private final Run run;
  private final RunRequest request;
  private final Map<String, Refusal> refused = new ConcurrentHashMap<>();

  public DatabaseGuard(TransMeta flow, Run run) {
    this.flow = flow;
    this.run = run;
    this.request = run.request;
    for (DatabaseMeta connection : flow.getDatabases()) {
      connection.getAttributes().putIfAbsent(HELD_BACK, Const.NVL(connection.getConnectSQL(), ""));
      connection.setConnectSQL("");
      // A pool would run a validation query, and outlive the run.
      connection.setUsingConnectionPool(false);
    }
    // Shared connections would share one transaction, which matters only to steps that write.
    if (request.allowedSteps.isEmpty()) {
      flow.setUsingUniqueConnections(false);
    }
    ConnectionHook.reportTo(this);
  }

  /** The steps that must not run. */
  public Map<String, Refusal> refused() {
    return refused;
  }

  /** Call once the variables are set, and before anything connects. */
  public void judgeUrls() {
    for (DatabaseMeta connection : flow.getDatabases()) {
      List<String> steps = stepsOn(connection);
      steps.removeAll(request.allowedSteps);
      if (!steps.isEmpty() && SqlSession.runsSql(urlOf(connection))) {
        refuse(steps, WRITES_ON_CONNECTING);
      }
      steps.retainAll(request.rehearsedSteps);
      if (!steps.isEmpty() && DatabaseFiles.wouldBeCreated(urlOf(connection))) {
        refuse(steps, Refusal.ofConnection("its database does not exist yet"));
      }
    }
  }

  private String urlOf(DatabaseMeta connection) {
    try {
      return Const.NVL(flow.environmentSubstitute(connection.getURL()), "");
    } catch (KettleDatabaseException e) {
      // Then Kettle cannot connect either, and says which step failed.
      return "";
    }
  }

  void connected(Database database) throws KettleDatabaseException {
    Connection jdbc = ReadingConnection.unwrapped(database.getConnection());
    Object held = database.getDatabaseMeta().getAttributes().get(HELD_BACK);
    String script = held == null ? "" : database.environmentSubstitute(held.toString());
    boolean allowed = !Collections.disjoint(stepsBehind(database, ""), request.allowedSteps);
    boolean shared = !Const.NVL(database.getConnectionGroup(), "").isEmpty();
    // A connection that is not the flow's is of a transformation that the user let a step run.
    boolean free = held == null || (allowed && database.getParent() instanceof StepInterface);
    OpenConnection open = new OpenConnection(jdbc, free || shared);
    database.setConnection(jdbc);
    try {
      List<String> rehearsed = new ArrayList<>(stepsBehind(database, ""));
      rehearsed.retainAll(request.rehearsedSteps);
      if ((free || shared) && !rehearsed.isEmpty()) {
        throw refuse(rehearsed, Refusal.ofConnection("it shares a connection that may write"));
      }
      SqlDialect dialect = SqlDialect.of(jdbc.getMetaData().getDatabaseProductName());
      if (!allowed && !isHarmless(script, jdbc, dialect)) {
        throw refuse(stepsBehind(database, ""), WRITES_ON_CONNECTING);
      }
      if (!script.trim().isEmpty() && !(shared && database.getCopy() > 1)) {
        database.execStatements(script);
      }
      if (!free) {
        ReadingConnection reading =
            new ReadingConnection(open, dialect, new Judge(database, jdbc, dialect));
        if (!shared && !OpenConnection.attempt(reading::makeReadOnly)) {
          throw refuse(
              stepsBehind(database, ""),
              Refusal.ofConnection("its database did not enter read-only mode"));
        }
        database.setConnection(
            !shared && database.getParent() instanceof StepInterface
                ? run.connectionFor((StepInterface) database.getParent(), reading.asJdbc())
                : reading.asJdbc());
      }
    } catch (SQLException e) {
      throw new KettleDatabaseException(e);
    }
  }

  private static boolean isHarmless(String script, Connection jdbc, SqlDialect dialect)
      throws SQLException {
    return SqlSession.onlySets(script, dialect)
        && !UserFunctions.reachedBy(new SqlText(script, dialect), jdbc, dialect).isPresent();
  }

  /** To learn a step's columns, Kettle opens a connection that does not name the step. */
  private List<String> stepsBehind(Database database, String sql) {
    if (database.getParent() instanceof StepInterface) {
      return Collections.singletonList(((StepInterface) database.getParent()).getStepname());
    }
    List<String> all = stepsOn(database.getDatabaseMeta());
    List<String> authors =
        all.stream().filter(step -> isQueryOf(step, sql)).collect(Collectors.toList());
    return authors.isEmpty() ? all : authors;
  }

  private boolean isQueryOf(String step, String sql) {
    String own = request.queries.getOrDefault(step, "");
    return !own.isEmpty()
        && (bare(sql).contains(bare(own))
            || bare(sql).contains(bare(flow.environmentSubstitute(own))));
  }

  private static String bare(String sql) {
    return sql.replaceAll("[\\s;]", "");
  }

  private List<String> stepsOn(DatabaseMeta connection) {
    return flow.getSteps().stream()
        .filter(
            step ->
                Arrays.asList(step.getStepMetaInterface().getUsedDatabaseConnections())
                    .contains(connection))
        .map(StepMeta::getName)
        .collect(Collectors.toList());
  }

  private SQLException refuse(List<String> steps, Refusal refusal) {
    steps.stream()
        .filter(step -> !request.allowedSteps.contains(step))
        .forEach(step -> refused.putIfAbsent(step, refusal));
    return new SQLException("Not sent, since " + refusal.reason);
  }

  /** Judges the SQL of one connection. */
  private final class Judge implements ReadingConnection.Judge {
    private final Database database;
    private final Connection jdbc;
    private final SqlDialect dialect;
    private String lastAdmitted = "";

    Judge(Database database, Connection jdbc, SqlDialect dialect) {
      this.database = database;
      this.jdbc = jdbc;
      this.dialect = dialect;
    }

    /** A Table input may prepare its query anew for each row. */
    @Override
    public void admit(String sql) throws SQLException {
      if (sql.equals(lastAdmitted)) {
        return;
      }
      List<String> steps = stepsBehind(database, sql);
      if (Collections.disjoint(steps, request.trustedSteps)) {
        SqlText text = new SqlText(sql, dialect);
        Optional<String> doubt = text.doubt();
        if (doubt.isPresent()) {
          throw refuse(steps, Refusal.ofQuery(doubt.get()));
        }
        refuseUserFunctions(text, steps);
      }
      lastAdmitted = sql;
    }

    private void refuseUserFunctions(SqlText text, List<String> steps) throws SQLException {
      Optional<String> name = UserFunctions.reachedBy(text, jdbc, dialect);
      if (name.isPresent()) {
        throw refuse(
            steps,
            Refusal.ofQuery("its SQL may call the user-defined function '" + name.get() + "'"));
      }
    }

    @Override
    public void triedToWrite(String sql) {
      refuse(
          stepsBehind(database, sql),
          Refusal.ofQuery("its query tried to write, which the database refused"));
    }
  }
}
