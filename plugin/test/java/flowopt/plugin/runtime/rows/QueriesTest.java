package flowopt.plugin.runtime.rows;

import static flowopt.plugin.runtime.rows.Flows.accelerated;
import static flowopt.plugin.runtime.rows.Ktr.term;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows from a database, whose dates are of the classes of java.sql, against stock Kettle. */
@Timeout(120)
class QueriesTest {
  @TempDir Path folder;
  private TestDatabase database;
  private Flows flows;

  @BeforeEach
  void fill() {
    flows = new Flows(folder);
    database = Dbms.POSTGRESQL.create();
    database.execute(
        """
        CREATE TABLE t AS SELECT n id, nullif('é' || n % 7, 'é0')::varchar(5) word, n / 8.0 amount,
          CASE WHEN n % 9 > 0 THEN timestamp '1969-12-20' + n % 41 * interval '13 hours 7 seconds'
            + n % 5 * interval '400 microseconds' END stamp,
          date '2024-02-20' + n % 50 since
        FROM generate_series(1, 2500) n
        """);
  }

  @AfterEach
  void drop() {
    database.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"N", "Y"})
  void datesAreTestedSortedAndPrintedAsKettleDoes(String lazy) throws Exception {
    Ktr ktr =
        new Ktr()
            .on(database, false)
            .query("in", "SELECT * FROM t ORDER BY id", "lazy_conversion_active", lazy)
            .filter("keep", term("-", "stamp", "<>", "Date", "1969/12/20 13:00:07.000"))
            .calculate(
                "parts", "hour|Integer|HOUR_OF_DAY|stamp|", "day|Date|REMOVE_TIME_FROM_DATE|stamp|")
            .sort("sort", "-stamp")
            .script("js", "var kind = '' + row[3];", "kind|String")
            .select("types", "", "since|String|yyyy-MM-dd")
            .write("out", "");
    accelerated(flows.same(ktr), "in", "keep", "parts", "sort", "types", "out");
  }

  @ParameterizedTest
  @CsvSource({
    "stamp, 1000000, ''",
    "-stamp, 700, yyyy-MM-dd HH:mm:ss",
    "stamp, 700, yyyy-MM-dd HH:mm:ss.SSS",
    "-far, 1000000, yyyy-MM-dd HH:mm:ss.SSSSSS",
    "far, 700, dd MMM yyyy"
  })
  void timestampsAreSortedAndPrintedAsKettleDoes(String key, int size, String mask)
      throws Exception {
    String far = "CASE WHEN id = 2000 THEN timestamp '9999-12-31' ELSE stamp END far";
    Ktr ktr =
        new Ktr()
            .on(database, true)
            .query("in", "SELECT id, stamp, " + far + " FROM t ORDER BY id")
            .sort("sort", key, "sort_size", size)
            .write("all", "")
            .write("listed", "id|Integer;stamp|Timestamp|" + mask);
    accelerated(flows.same(ktr), "sort", "all", "listed");
  }

  @Test
  void aRowThatTheDatabaseCannotGiveFailsTheStep() throws Exception {
    Ktr ktr =
        new Ktr()
            .on(database, false)
            .query("in", "SELECT 1 / (n - 30000) x FROM generate_series(1, 30000) n")
            .step("end", "Dummy", "");
    Flows.Run stock = flows.run(ktr, Flows.Mode.OFF);
    Flows.Run fast = flows.run(ktr, Flows.Mode.ON);

    assertThat(fast.errors()).isEqualTo(stock.errors()).isPositive();
    assertThat(fast.facts().get("in")).isEqualTo(stock.facts().get("in"));
    assertThat(fast.log()).contains("division by zero", "in.0 - flowopt: Accelerated");
  }
}
