package flowopt.plugin.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pentaho.di.core.exception.KettleException;

class ReadAheadTest {
  private static final String TABLE = "CREATE TABLE t (k integer, v integer)";
  private static final String FILL = "INSERT INTO t SELECT seq, 2 * seq FROM {numbers}";

  private static Load numbered(Load load) {
    return load.rows("k:Integer", 700, i -> new Object[] {i % 50 == 49 ? null : (long) i});
  }

  /** Each server, also with the statements prepared on it, as Spoon's default options have it. */
  static Stream<TestDatabase> servers() {
    return Stream.of(
        Dbms.POSTGRESQL.create(),
        Dbms.POSTGRESQL.create().withOptions(Map.of("reWriteBatchedInserts", "true")),
        Dbms.MARIADB.create(),
        Dbms.MYSQL_DRIVER.create(),
        Dbms.MYSQL_DRIVER
            .create()
            .withOptions(Map.of("useCursorFetch", "true", "defaultFetchSize", "500")));
  }

  @ParameterizedTest
  @MethodSource("servers")
  void keysWithoutAnIndexRangesAndSeveralMatchesAreFast(TestDatabase database)
      throws KettleException {
    for (Load load :
        List.of(
            Loads.lookup(database, "=", "", "v"),
            Loads.lookup(database, "&lt;=", "k DESC", "v"),
            Loads.join(database, "SELECT * FROM t WHERE k = ?"),
            Loads.join(database, "SELECT count(*) AS n, max(v) AS m FROM t WHERE k > ?"),
            Loads.join(
                database,
                "SELECT a.v FROM t a JOIN t b ON b.k = 1 WHERE a.k % 200 = ? ORDER BY a.v DESC"))) {
      assertThat(numbered(load.on(TABLE, FILL)).sameAsStock().share()).isGreaterThan(0.95);
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void eachTypeOfColumnReadsAsInStock(TestDatabase database) throws KettleException {
    List<String> types =
        database.dbms().isMariaDb()
            ? List.of(
                "tinyint(1)=seq % 5 - 2",
                "bit(1)=seq % 2",
                "float=seq / 7",
                "float(7,2)=seq / 7",
                "double=seq / 7e0",
                "bigint unsigned=18446744073709551000 + seq",
                "int(6) zerofill=seq",
                "decimal(30,9)=seq / 7",
                "enum('a','b')=1 + seq % 2",
                "set('a','b')=seq % 4",
                "char(9)=seq",
                "text=repeat('é', 6 * seq)",
                "blob=repeat('x', seq % 3)",
                "binary(4)=seq",
                "date=from_days(730000 + seq)",
                "datetime(3)=from_unixtime(seq * 1e6 + 0.125)",
                "timestamp=from_unixtime(seq * 1e6)")
            : List.of(
                "boolean=seq % 2 = 0",
                "smallint=seq",
                "float8=seq / 7.0",
                "numeric=seq / 7.0",
                "numeric(9,2)=seq / 7.0",
                "char(9)=seq",
                "text=repeat('é', 6 * seq)",
                "bytea=repeat('x', seq % 3)::bytea",
                "uuid=md5(seq::text)::uuid",
                "jsonb=to_jsonb(seq)",
                "date=date '1500-01-01' + seq * 400",
                "timestamp=timestamp '1700-01-01 00:00:00.125' + seq * interval '400 days'",
                "timestamptz=to_timestamp(seq * 1e6)");
    StringJoiner columns = new StringJoiner(", ", "CREATE TABLE t (k integer PRIMARY KEY, ", ")");
    StringJoiner values = new StringJoiner(", ", "INSERT INTO t SELECT seq, ", " FROM {numbers}");
    String[] names = new String[types.size()];
    for (int i = 0; i < names.length; i++) {
      String[] parts = types.get(i).split("=", 2);
      names[i] = "v" + i;
      columns.add(names[i] + " " + parts[0] + " NULL");
      values.add(parts[1]);
    }
    // A join, a ranked join, and the query repeated for each key.
    for (Load load :
        List.of(
            Loads.lookup(database, "=", "", names),
            Loads.lookup(database, "=", "k DESC", names),
            Loads.join(database, "SELECT * FROM t WHERE k + 0 = ? ORDER BY k"))) {
      Load.Outcome outcome = numbered(load.on("" + columns, "" + values)).sameAsStock();
      assertThat(outcome.share()).as(outcome.line()).isGreaterThan(0.7);
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void theFirstOfSeveralMatchesIsStocksThroughTiesNullsAndAliases(TestDatabase database)
      throws KettleException {
    for (String query :
        List.of(
            "SELECT v FROM t WHERE k = ? ORDER BY d DESC LIMIT 1",
            "SELECT v FROM t WHERE k = ? ORDER BY d, v DESC LIMIT 1",
            "SELECT v AS d FROM t WHERE k = ? ORDER BY d LIMIT 1")) {
      Load load =
          Loads.join(database, query)
              .on(
                  "CREATE TABLE t (k integer, d integer, v integer)",
                  "INSERT INTO t SELECT seq % 170, nullif(seq * seq % 7, 4), seq FROM {numbers}");
      assertThat(numbered(load).sameAsStock().share()).as(query).isGreaterThan(0.95);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void theLatestVersionOfEachKeyTakesOneRequestAWindow(Dbms dbms) throws KettleException {
    try (TestDatabase database = dbms.create()) {
      Load load =
          Loads.join(database, "SELECT v FROM t WHERE k = ? ORDER BY v DESC LIMIT 1")
              .on(TABLE, FILL, FILL.replace("2 *", "3 *"))
              .rows("k:Integer", 1000, i -> new Object[] {(long) i});
      // Repeating the query would take more than ten requests, besides those for the catalog.
      assertThat(load.sameAsStock().line())
          .containsPattern("Accelerated 990 of 1000 statements, which saved 98\\d round trips");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | CREATE VIEW w AS SELECT * FROM t | SELECT v FROM w WHERE k = ? | w is a view
          MARIADB    | CREATE VIEW w AS SELECT * FROM t | SELECT v FROM w WHERE k = ? | w is a view
          H2         | CREATE VIEW w AS SELECT * FROM t | SELECT v FROM w WHERE k = ? | w is a view
          H2         | SELECT 1 | SELECT max(v) FROM t WHERE k = ?        | only a plain lookup
          POSTGRESQL | SELECT 1 | SELECT v::real FROM t WHERE k = ?       | a column of the type float4
          POSTGRESQL | SELECT 1 | SELECT v FROM t WHERE k > ? AND k > 590 | no defined order
          POSTGRESQL | CREATE OR REPLACE FUNCTION upper(int) RETURNS int LANGUAGE sql AS 'SELECT 1' | SELECT upper(v) FROM t WHERE k = ? | own function UPPER
          """)
  void saysWhyAQueryRunsAsStock(Dbms dbms, String setUp, String sql, String reason)
      throws KettleException {
    try (TestDatabase database = dbms.create()) {
      Load.Outcome outcome =
          numbered(Loads.join(database, sql).on(TABLE, FILL, setUp))
              .run(trans -> Accelerator.start(trans, true, false));
      assertThat(outcome.line()).contains("as stock, since").contains(reason);
      assertThat(outcome.facts()).anyMatch(fact -> fact.startsWith("counters [0, 700,"));
    }
  }

  @Test
  void aKeyThatFailsTheWindowFailsOnlyItsOwnRow() throws KettleException {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      Load.Outcome outcome =
          Loads.lookup(database, "=", "", "v")
              .on("CREATE TABLE t (k text, v integer)", FILL)
              .rows("k:String", 400, i -> new Object[] {i == 390 ? "\0" : "" + i})
              .sameAsStock();
      assertThat(outcome.facts()).anyMatch(fact -> fact.startsWith("counters [1, 391, 390,"));
      assertThat(outcome.share()).isGreaterThan(0.9);
    }
  }

  @Test
  void h2IsAcceleratedOnlyWhereThatCanPay() throws KettleException {
    try (TestDatabase database = Dbms.H2.create()) {
      Load load = numbered(Loads.lookup(database, "=", "", "v").on(TABLE, FILL));
      assertThat(load.sameAsStock().share()).isGreaterThan(0.95);
      assertThat(load.run(trans -> Accelerator.start(trans, false, false)).line())
          .contains("Ran as stock");
    }
  }

  /** MariaDB's driver prepares on the server only what begins with a word that it knows. */
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL_DRIVER"})
  void numbersAreReadAndRoundedAsStocksProtocolDoes(Dbms dbms) throws KettleException {
    try (TestDatabase database = dbms.create().withOptions(Map.of("useServerPrepStmts", "true"))) {
      String[] floats = {
        "CREATE TABLE t (k integer, v float)", "INSERT INTO t SELECT seq, seq / 7 FROM {numbers}"
      };
      assertThat(numbered(Loads.lookup(database, "=", "", "v").on(floats)).sameAsStock().share())
          .isGreaterThan(0.9);
      Load repeated = Loads.join(database, "SELECT v FROM t WHERE k + 0 = ?").on(floats);
      Load halves =
          Loads.writer(database, "InsertUpdate", "k", "v")
              .on(TABLE)
              .rows("k:Integer v:Number", 200, i -> new Object[] {(long) i, i + 0.5});
      for (Load load : List.of(numbered(repeated), halves)) {
        assertThat(load.sameAsStock().line().contains("useServerPrepStmts"))
            .isEqualTo(dbms == Dbms.MARIADB);
      }
    }
  }

  /** For a rare key a custom plan takes the index, and the generic plan reads the table. */
  @ParameterizedTest
  @ValueSource(strings = {"", " ORDER BY k LIMIT 1"})
  void matchesThatTieComeAsInThePlanThatPostgresHasChosenForTheStep(String order)
      throws KettleException {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      Load load =
          Loads.join(database, "SELECT v FROM t WHERE k = ?" + order)
              .on(
                  "CREATE TABLE t (k integer, v integer, w integer)",
                  "INSERT INTO t SELECT 0, 9, 0 FROM generate_series(1, 20000)",
                  "ALTER TABLE t ALTER k SET (n_distinct = 1)",
                  "CREATE INDEX ON t (k, w DESC)",
                  "INSERT INTO t SELECT seq % 100 + 1, seq / 100, seq FROM generate_series(0, 199) seq",
                  "ANALYZE t")
              .rows("k:Integer", 112, i -> new Object[] {Math.max(0L, i - 11)});
      assertThat(load.sameAsStock().line()).contains("no defined order");
    }
  }
}
