package flowopt.steps.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlSessionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          true  | POSTGRESQL | SET search_path TO sales, public; SET TIME ZONE 'UTC';
          true  | POSTGRESQL | -- nothing
          true  | MYSQL      | SET NAMES utf8mb4; USE sales; SET @day = curdate()
          true  | MYSQL      | SET sql_mode = (SELECT REPLACE(@@sql_mode, 'a', ''))
          true  | ORACLE     | ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY'
          true  | SQL_SERVER | SET NOCOUNT ON
          true  | H2         | SET SCHEMA sales; SET @n = 1
          false | POSTGRESQL | SET search_path TO sales; DELETE FROM t
          false | POSTGRESQL | SELECT log_in()
          false | POSTGRESQL | DO $$ BEGIN END $$
          false | MYSQL      | SET GLOBAL max_connections = 1
          false | MYSQL      | SET a = 1, @@global.b = 2
          false | MYSQL      | SET PASSWORD = 'x'
          false | MYSQL      | SET DEFAULT ROLE r
          false | MYSQL      | SET STATEMENT a = 1 FOR TRUNCATE t
          false | MYSQL      | SET @n = log_in()
          false | MYSQL      | SET @n = (SELECT n FROM a_view)
          false | ORACLE     | ALTER SYSTEM SET a = 1
          false | SQL_SERVER | SET NOCOUNT ON TRUNCATE TABLE t
          false | H2         | SET DEFAULT_LOCK_TIMEOUT 1
          """)
  void onlySettingsOfTheSessionAreHarmless(boolean harmless, SqlDialect dialect, String sql) {
    assertThat(SqlSession.onlySets(sql, dialect)).isEqualTo(harmless);
  }

  @ParameterizedTest
  @CsvSource({
    "true, jdbc:h2:file:/d;INIT=DELETE FROM t",
    "true, jdbc:mariadb://localhost/d?a=b&initSql=DELETE FROM t",
    "true, jdbc:mysql://localhost/d?sessionVariables=@n=f()",
    "false, jdbc:mysql://localhost/d?sessionVariables=wait_timeout=9",
    "false, jdbc:h2:mem:d;INIT=CREATE TABLE t(n INT)"
  })
  void aUrlCanRunSqlToo(boolean runs, String url) {
    assertThat(SqlSession.runsSql(url)).isEqualTo(runs);
  }
}
