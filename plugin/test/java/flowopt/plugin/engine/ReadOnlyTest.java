package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.profile.Profile;
import flowopt.profile.RunnableFlow;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verifier;
import flowopt.profile.engine.Engine;
import flowopt.profile.measure.Profiler;
import flowopt.profile.sample.RunSettings;
import flowopt.steps.source.SqlDialect;
import flowopt.testing.Command;
import flowopt.testing.Steps;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Measuring writes to no database, whatever its SQL hides. */
class ReadOnlyTest {
  private static final String ON_CONNECTING =
      "its connection runs SQL on connecting that may write";

  @TempDir Path folder;

  /** With a table t of three rows, and a function note(n) that writes to the table audit. */
  private static TestDatabase audited(Dbms dbms) {
    TestDatabase database = dbms.create();
    database.execute(
        "CREATE TABLE t (id integer)",
        "INSERT INTO t VALUES (1), (2), (3)",
        // No rollback would undo a write to such a table.
        "CREATE TABLE audit (n integer)" + (dbms.isMariaDb() ? " ENGINE = MyISAM" : ""),
        writing(dbms, "note", "integer"));
    return database;
  }

  private static String writing(Dbms dbms, String name, String type) {
    return (dbms.isMariaDb()
            ? "CREATE FUNCTION %s(a %s) RETURNS integer BEGIN INSERT INTO audit VALUES (1); RETURN 1; END"
            : "CREATE FUNCTION %s(a %s) RETURNS integer LANGUAGE sql AS 'INSERT INTO audit VALUES (1); SELECT 1'")
        .formatted(name, type);
  }

  private static RunnableFlow reading(String connection, String sql) {
    return new RunnableFlow().xml(connection).query("q", sql).write("out", "f").hops("q > out");
  }

  /** Profiles and checks the flow. Returns why its steps, apart from the target, were not run. */
  private static Map<String, String> notRun(RunnableFlow sketch, RunSettings settings) {
    Analysis flow = sketch.analysis();
    Profile profile = new Profiler(ENGINE, settings).profile(flow);
    Map<String, String> reasons = new HashMap<>();
    Profiler.notRun(flow, settings, profile).forEach((step, why) -> reasons.put(step.name(), why));
    reasons.remove("out");
    assertThat(new Verifier(ENGINE, settings).verify(flow, flow))
        .hasToString(reasons.isEmpty() ? "SAME" : "UNCHECKED");
    return reasons;
  }

  private static Map<String, String> notRun(RunnableFlow sketch) {
    return notRun(sketch, ONE_PASS);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void sqlAfterConnectingThatWritesIsNotRunUnlessItsStepIsAllowed(Dbms dbms) {
    try (TestDatabase database = audited(dbms)) {
      String connection = database.connectionXml("db", Map.of("SQL_CONNECT", "${ON_CONNECT}"));
      RunnableFlow flow = reading(connection, "SELECT id FROM t");
      RunSettings writing =
          ONE_PASS.withParameters(Map.of("ON_CONNECT", "INSERT INTO audit VALUES (1)"));

      assertThat(notRun(flow, writing)).isEqualTo(Map.of("q", ON_CONNECTING));
      assertThat(database.rows("SELECT * FROM audit")).isEmpty();
      assertThat(notRun(flow, writing.withAllowedSteps(List.of("q")))).isEmpty();
      assertThat(database.rows("SELECT * FROM audit")).isNotEmpty();
    }
  }

  @Test
  void settingsOfTheSessionStillApplyAlsoWithAPoolAndSharedConnections() {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      database.execute("CREATE SCHEMA sales", "CREATE TABLE sales.t AS SELECT 1 id");
      String connection =
          database.connectionXml(
              "db", Map.of("SQL_CONNECT", "SET search_path TO sales;", "USE_POOLING", "Y"));

      assertThat(notRun(reading(connection, "SELECT id FROM t").info(tags("unique_connections=Y"))))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          POSTGRESQL | log       | text    | SELECT log('x'::text)
          POSTGRESQL | mark_read | t       | SELECT t.mark_read FROM t
          POSTGRESQL | mark_read | integer | SELECT (id)."mark_read" FROM t
          MARIADB    | sum       | integer | SELECT sum (id) FROM t
          """)
  void aUsersFunctionUnderABuiltInsNameOrWithoutBracketsIsNotRun(
      Dbms dbms, String name, String type, String sql) {
    try (TestDatabase database = audited(dbms)) {
      database.execute(writing(dbms, dbms.isMariaDb() ? "`" + name + "`" : name, type));
      RunnableFlow flow =
          reading(database.connectionXml("db"), sql).query("fine", "SELECT id FROM t");

      assertThat(notRun(flow))
          .isEqualTo(Map.of("q", "its SQL may call the user-defined function '" + name + "'"));
      assertThat(database.rows("SELECT * FROM audit")).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void theServerStopsWhatAViewHides(Dbms dbms) {
    try (TestDatabase database = audited(dbms)) {
      database.execute("CREATE VIEW v AS SELECT id, note(id) n FROM t");

      assertThat(notRun(reading(database.connectionXml("db"), "SELECT * FROM v")))
          .isEqualTo(Map.of("q", "its query tried to write, which the database refused"));
      assertThat(database.rows("SELECT * FROM audit")).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void theSqlOfALookupIsJudgedToo(Dbms dbms) {
    try (TestDatabase database = audited(dbms)) {
      RunnableFlow flow =
          new RunnableFlow()
              .xml(database.connectionXml("db"))
              .grid("in", "id:Integer", "1", "2")
              .add(Steps.dbLookup("plain", "t", "id", "id"), "lookup/value/rename=a")
              .add(
                  Steps.dbLookup("l", "t", "id", "id"),
                  "lookup/value/rename=b",
                  "lookup/orderby=note(id)")
              .write("out", "f")
              .hops("in > plain > l > out");

      assertThat(notRun(flow)).isEqualTo(Map.of("l", "its SQL calls a function that may write"));
      assertThat(database.rows("SELECT * FROM audit")).isEmpty();
    }
  }

  private static RunnableFlow joining(String connection, String sql, String path) {
    return new RunnableFlow()
        .xml(connection)
        .grid("in", "id:Integer", "1", "2", "3")
        .step(
            "j",
            "DBJoin",
            tags("connection=db, rowlimit=1, outer_join=Y, sql=" + sql)
                + "<parameter>"
                + each("field", "name=id, type=Integer")
                + "</parameter>")
        .filter("f", "id > 2")
        .write("out", "f", "id")
        .hops(path);
  }

  @Test
  void aStepWhoseQueryMayWriteIsATargetButNotOneWhoseConnectionMay() {
    try (TestDatabase database = audited(Dbms.POSTGRESQL)) {
      database.execute(writing(Dbms.POSTGRESQL, "log", "text"));
      BiFunction<String, String, Verdict> filterMovedUp =
          (connection, sql) ->
              new Verifier(ENGINE, ONE_PASS)
                  .verify(
                      joining(connection, sql, "in > j > f > out").analysis(),
                      joining(connection, sql, "in > f > j > out").analysis());
      String plain = database.connectionXml("db");
      String emptying = database.connectionXml("db", Map.of("SQL_CONNECT", "DELETE FROM t"));
      String logging = "SELECT log(?::text) n";

      assertThat(filterMovedUp.apply(plain, logging).toString()).startsWith("DIFFERS: target 'j'");
      assertThat(filterMovedUp.apply(emptying, "SELECT ? n")).hasToString("UNCHECKED");

      Path flow = joining(plain, logging, "in > j > f > out").saveAs(folder.resolve("f.ktr"));
      Command optimize = Command.run("optimize", flow, "-o", folder.resolve("o.ktr"));
      assertThat(optimize.code()).as(optimize.err()).isZero();
      Flow written = Flow.read(folder.resolve("o.ktr"));
      assertThat(written.inputs(written.step("j"))).map(Hop::toString).containsExactly("in > j");
      assertThat(database.rows("SELECT * FROM audit")).isEmpty();
    }
  }

  @Test
  void mySqlsOwnDriverIsHeldReadOnlyToo() throws Exception {
    try (TestDatabase database = audited(Dbms.MYSQL_DRIVER);
        Engine engine = RealKettle.withDriver(Dbms.MYSQL_DRIVER.driverJar(), folder)) {
      database.execute("CREATE VIEW v AS SELECT id, note(id) n FROM t");
      Verifier verifier = new Verifier(engine, ONE_PASS);
      Analysis plain = reading(database.connectionXml("db"), "SELECT count(*) FROM t").analysis();
      Analysis hidden = reading(database.connectionXml("db"), "SELECT * FROM v").analysis();

      assertThat(verifier.verify(plain, plain)).hasToString("SAME");
      assertThat(verifier.verify(hidden, hidden).unchecked().get("out")).contains("tried to write");
      assertThat(database.rows("SELECT * FROM audit")).isEmpty();
    }
  }

  @Test
  void aStepWithAnErrorHopGoesOnReadOnlyAfterAnError() {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      database.execute(
          "CREATE VIEW mode AS SELECT current_setting('transaction_read_only') read_only");
      RunnableFlow flow =
          new RunnableFlow()
              .xml(database.connectionXml("db"))
              .grid("in", "id:Integer", "1", "0", "2")
              .step(
                  "j",
                  "DBJoin",
                  tags("connection=db, sql=SELECT 6 / ? n FROM mode WHERE read_only = 'on'")
                      + "<parameter>"
                      + each("field", "name=id, type=Integer")
                      + "</parameter>")
              .step("bad", "Dummy", "")
              .write("out", "f")
              .hops("in > j > out")
              .errorHop("j", "bad");

      assertThat(new Verifier(ENGINE, ONE_PASS).verify(flow.analysis(), flow.analysis()).matches())
          .singleElement()
          .matches(out -> out.rows() == 2);
    }
  }

  private List<String> onH2(String... statements) throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:h2:" + folder.resolve("d"), "sa", "hunter2")) {
      for (String sql : statements) {
        connection.createStatement().execute(sql);
      }
      return TestDatabase.rows(connection, "SELECT * FROM audit");
    }
  }

  @Test
  void onH2AnAliasIsNotRunAndWhatAViewWritesIsRolledBack() throws SQLException {
    String body =
        " AS 'int f(java.sql.Connection c, int n) throws Exception {"
            + " return c.createStatement().executeUpdate(\"INSERT INTO audit VALUES (1)\"); }'";
    onH2(
        "CREATE TABLE audit (n integer)",
        "CREATE ALIAS note" + body,
        "CREATE ALIAS filter" + body,
        "CREATE VIEW v AS SELECT note(1) n");
    String url = "jdbc:h2:" + folder.resolve("d");

    assertThat(notRun(reading("", "SELECT filter(1)").h2("db", url)))
        .isEqualTo(Map.of("q", "its SQL may call the user-defined function 'filter'"));
    assertThat(notRun(reading("", "SELECT 1").h2("db", url + ";INIT=INSERT INTO audit VALUES (1)")))
        .isEqualTo(Map.of("q", ON_CONNECTING));
    assertThat(notRun(reading("", "SELECT * FROM v").h2("db", url))).isEmpty();
    assertThat(onH2()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          POSTGRESQL | SELECT proname FROM pg_proc UNION SELECT word FROM pg_get_keywords()
          MARIADB    | SELECT `function` FROM information_schema.sql_functions UNION SELECT word FROM information_schema.keywords
          """)
  void everyListedBuiltInIsOneOnTheServer(Dbms dbms, String query) {
    try (TestDatabase database = dbms.create()) {
      Set<String> unknown = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      unknown.addAll(SqlDialect.of(dbms.name()).builtIns());
      database.rows(query).forEach(unknown::remove);

      assertThat(unknown).isEmpty();
    }
  }
}
