package flowopt.steps.source;

import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.profile.RunnableFlow;
import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTextTest {
  private static Described query(String sql) {
    String text = sql.replace("&", "&amp;").replace("<", "&lt;");
    return Described.step("TableInput", "<sql>" + text + "</sql>" + tags("variables_active=Y"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a, COUNT(*) FROM t WHERE b IN (1, 2) AND (c < 3) GROUP BY a;",
        "-- don't delete\nselect /* update */ 'it''s; drop' as \"insert\", t.call from t",
        "WITH x(a) AS (SELECT CAST(a AS DECIMAL(9, 2)) FROM t) SELECT * FROM x",
        "(select mod(a, 2) from t) union all (select 1 from v$session)",
        "select * from a, b where a.k = b.k(+) and d > '${DAY}' and e = ''",
        "select * from t with (nolock) where a = ?"
      })
  void plainQueriesMayBeMeasured(String sql) {
    StepFacts facts = query(sql).facts();
    assertThat(facts.effectReason()).isEmpty();
    assertThat(facts.tablesWritten()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          `` => is not plainly a SELECT
          INSERT INTO t VALUES (1) RETURNING id => is not plainly a SELECT
          SELECT * INTO copy FROM t => may write or lock (INTO)
          SELECT * FROM t FOR UPDATE => may write or lock (UPDATE)
          SELECT * FROM t FOR SHARE => may write or lock (FOR)
          SELECT * FROM t LOCK IN SHARE MODE => may write or lock (LOCK)
          SELECT nextval('s') => may write or lock (NEXTVAL)
          SELECT s.NEXTVAL FROM dual => may write or lock (NEXTVAL)
          SELECT NEXT VALUE FOR s => may write or lock (NEXT)
          CALL p() => is not plainly a SELECT
          WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone => may write or lock (DELETE)
          SELECT * FROM FINAL TABLE (INSERT INTO t VALUES (1)) => calls a function that may write
          SELECT 1; SELECT 2 => holds several statements
          SELECT 1 EXEC p => may write or lock (EXEC)
          SELECT archive(id) FROM t => calls a function that may write
          SELECT mine.upper(a) FROM t => calls a function that may write
          SELECT "Archive" (id) FROM t => calls a function that may write
          SELECT [dbo].[archive](id) FROM t => calls a function that may write
          SELECT @n := @n + 1 FROM t => is not plainly a SELECT
          SELECT 'a\\', f(1), '' FROM t => is not plainly a SELECT
          SELECT 1 /*! INTO OUTFILE 'f' */ => is not plainly a SELECT
          SELECT $$ ' $$, f(1), $$ ' $$ => is not plainly a SELECT
          SELECT 1. INTO copy => may write or lock (INTO)
          SELECT 1st(a) FROM t => calls a function that may write
          SELECT 'open => is not plainly a SELECT
          ${SQL} => is not plainly a SELECT
          """)
  void anythingElseMayWrite(String sql, String reason) {
    StepFacts facts = query(sql).facts();
    assertThat(facts.effectReason()).get().asString().contains(reason);
    assertThat(facts.tablesWritten()).containsExactly("");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT apply('x')                | SQL_SERVER | H2
          SELECT nvl(a, 0) FROM t          | ORACLE     | POSTGRESQL
          SELECT age(a) FROM t             | POSTGRESQL | MYSQL
          SELECT now()                     | MYSQL      | OTHER
          SELECT pg_catalog.upper(a)       | POSTGRESQL | H2
          SELECT 1--f()                    | POSTGRESQL | MYSQL
          SELECT 1 # f()                   | MYSQL      | POSTGRESQL
          SELECT 1 // f()                  | H2         | ORACLE
          """)
  void aCallIsBuiltInOnlyInItsOwnDialect(String sql, SqlDialect own, SqlDialect other) {
    assertThat(new SqlText(sql, own).doubt()).isEmpty();
    assertThat(new SqlText(sql, other).doubt()).contains("its SQL calls a function that may write");
  }

  @Test
  void aColumnMayHaveTheNameOfAStatementWhereThoseNeedASemicolon() {
    assertThat(new SqlText("SELECT enable FROM t", SqlDialect.MYSQL).doubt()).isEmpty();
    assertThat(new SqlText("SELECT [enable] FROM t", SqlDialect.SQL_SERVER).doubt()).isEmpty();
    assertThat(new SqlText("SELECT 1 ENABLE TRIGGER t", SqlDialect.SQL_SERVER).doubt())
        .contains("its SQL may write or lock (ENABLE)");
  }

  @Test
  void theDialectIsThatOfTheStepsConnection() {
    Analysis flow =
        new RunnableFlow()
            .h2("h2", "jdbc:h2:mem:")
            .xml("<connection>" + tags("name=ms, type=MSSQLNATIVE") + "</connection>")
            .step("a", "TableInput", tags("connection=h2, sql=SELECT getdate()"))
            .step("b", "TableInput", tags("connection=MS, sql=SELECT getdate()"))
            .analysis();
    assertThat(flow.facts(flow.flow().step("a")).effectReason())
        .contains("its SQL calls a function that may write");
    assertThat(flow.facts(flow.flow().step("b")).effectReason()).isEmpty();
  }

  @Test
  void theNamesThatCouldBeAUsersFunctionAreListed() {
    SqlText sql =
        new SqlText("SELECT log(s.a), pg_catalog.abs(s.\"B\"), s.* FROM s", SqlDialect.POSTGRESQL);
    assertThat(sql.calledNames()).containsExactly("log");
    assertThat(sql.namesAfterDots()).containsExactly("a", "b");
  }

  @Test
  void variableOutsideQuotesIsRunOnlyOnceSettled() {
    String sql = "select * from sales_${YEAR}";
    assertThat(query(sql).facts().effectReason().orElseThrow()).contains("--param");
    assertThat(query(sql).parameter("YEAR", "2020").facts().effectReason()).isEmpty();
    assertThat(query(sql).parameter("YEAR", "1; drop table t").facts().effectReason())
        .hasValue("its SQL holds several statements");
  }

  @Test
  void onlyASelectedClockIsVolatile() {
    assertThat(query("select current_timestamp from t").facts().output().mayHave(Trait.VOLATILE))
        .isTrue();
    assertThat(query("select a from t where d < current_timestamp").facts().isVolatile()).isFalse();
  }
}
