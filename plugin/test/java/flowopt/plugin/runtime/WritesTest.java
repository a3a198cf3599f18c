package flowopt.plugin.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMeta;

class WritesTest {
  private static final String SERVERS = "flowopt.plugin.runtime.ReadAheadTest#servers";
  private static final String PLAIN =
      "CREATE TABLE t (k varchar(20) UNIQUE, v integer CHECK (v >= 0))";
  private static final String SERIAL =
      "CREATE TABLE t (id {serial}, k varchar(20) UNIQUE, v integer CHECK (v >= 0))";
  private static final String FILL =
      "INSERT INTO t (k, v) SELECT concat('key', 2 * seq), 0 FROM {numbers}";
  private static final String PROBE = "INSERT INTO t (k, v) VALUES ('probe', 0)";
  private static final String FIELDS = "k:String v:Integer";

  private static Object[] row(String key, long value) {
    return new Object[] {key, value};
  }

  @ParameterizedTest
  @MethodSource(SERVERS)
  void keysThatComeAgainInAnotherCaseAreFast(TestDatabase database) throws KettleException {
    Load load =
        Loads.writer(database, "InsertUpdate", "k", "v")
            .on(PLAIN, FILL)
            .rows(
                FIELDS,
                1000,
                i ->
                    i % 40 == 39
                        ? row("KEY" + (i - 3) + " ", i)
                        : i % 40 == 20 ? row("key" + (i - 7), i) : row("key" + i, i % 3));
    assertThat(load.sameAsStock().share()).isGreaterThan(0.9);
  }

  @ParameterizedTest
  @MethodSource(SERVERS)
  void aWriteThatFailsLateLeavesWhatStockLeaves(TestDatabase database) throws KettleException {
    for (String table : List.of(PLAIN, SERIAL)) {
      // An update and an insert, and then a text that is too long.
      for (int bad : new int[] {250, 251, 253}) {
        Load load =
            Loads.writer(database, "InsertUpdate", "k", "v")
                .on(table, FILL)
                .rows(
                    FIELDS,
                    400,
                    i ->
                        i == bad
                            ? row(bad == 253 ? "x".repeat(30) : "key" + i, -1)
                            : row("key" + i, i))
                .then(PROBE);
        Load.Outcome failed = load.sameAsStock();
        assertThat(failed.facts())
            .anyMatch(fact -> fact.startsWith("counters [1, " + (bad + 1) + ", " + bad));
        assertThat(failed.share()).isGreaterThan(0.4);
        assertThat(load.withErrorHop().sameAsStock().facts())
            .anyMatch(fact -> fact.startsWith("rejected"));
      }
    }
  }

  @ParameterizedTest
  @MethodSource(SERVERS)
  void anInsertDoesNotGetAValueThatALaterUpdateFrees(TestDatabase database) throws KettleException {
    Load load =
        Loads.writer(database, "InsertUpdate", "k", "v")
            .on(
                "CREATE TABLE t (k varchar(20), v integer UNIQUE)",
                "INSERT INTO t SELECT concat('key', 2 * seq), -2 * seq FROM {numbers}")
            .rows(FIELDS, 300, i -> row("key" + i, i == 151 ? -152 : i));
    assertThat(load.sameAsStock().facts())
        .anyMatch(fact -> fact.startsWith("counters [1, 152, 151"));
  }

  @ParameterizedTest
  @MethodSource(SERVERS)
  void aKeyThatItsColumnRoundsIsFoundByALaterRow(TestDatabase database) throws KettleException {
    Load load =
        Loads.writer(database, "InsertUpdate", "k", "v")
            .on("CREATE TABLE t (k decimal(9,1), v integer)")
            .rows(
                "k:BigNumber v:Integer",
                300,
                i -> new Object[] {new BigDecimal(i == 100 ? "105.04" : "" + i), (long) i});
    assertThat(load.sameAsStock().facts())
        .containsOnlyOnce("105.0|105")
        .doesNotContain("105.0|100");
  }

  @ParameterizedTest
  @MethodSource(SERVERS)
  void updateAndDeleteAreFast(TestDatabase database) throws KettleException {
    for (String type : List.of("Update", "Delete")) {
      Load load =
          Loads.writer(database, type, "v")
              .on(SERIAL, FILL)
              .rows(FIELDS, 1000, i -> row("key" + i, i));
      assertThat(load.sameAsStock().share()).isGreaterThan(0.95);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL_DRIVER"})
  void tableOutputFailsAndDrawsKeysAsStockDoes(Dbms dbms) throws KettleException {
    try (TestDatabase database = dbms.create()) {
      String free = "CREATE TABLE t (id {serial}, k varchar(20), v smallint)";
      for (boolean batches : new boolean[] {true, false}) {
        for (String table : List.of(PLAIN, free)) {
          Load load = Loads.tableOutput(database, batches).on(table).then(PROBE);
          assertThat(load.rows(FIELDS, 1050, i -> row("key" + i, i)).sameAsStock().share())
              .isGreaterThan(0.85);
          load.rows(FIELDS, 1050, i -> row("key" + i, i == 555 ? -99_999 : i));
          assertThat(load.sameAsStock().facts()).anyMatch(fact -> fact.startsWith("counters [1,"));
          assertThat(load.withErrorHop().sameAsStock().facts())
              .contains("rejected [key555, -99999]");
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MARIADB    | CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.k = lower(NEW.k) | t has triggers
          MARIADB    | ALTER TABLE t ENGINE = MyISAM                                             | t has no transactions
          POSTGRESQL | CREATE RULE r AS ON DELETE TO t DO INSTEAD NOTHING                        | t has rules
          H2         | SELECT 1                                                                  | only steps that do not write
          """)
  void saysWhyATableIsWrittenAsStock(Dbms dbms, String change, String reason)
      throws KettleException {
    try (TestDatabase database = dbms.create()) {
      Load load =
          Loads.writer(database, "InsertUpdate", "k", "v")
              .on(PLAIN, change)
              .rows(FIELDS, 100, i -> row("key" + i, i));
      assertThat(load.sameAsStock().line()).contains("Ran as stock, since").contains(reason);
    }
  }

  @Test
  void aFieldThatKettleLacksIsAReason() {
    assertThatThrownBy(() -> new Part<>(new RowMeta(), "keynrs", int[].class))
        .hasMessage("this version of Kettle lacks RowMeta.keynrs");
  }
}
