package flowopt.advice;

import static flowopt.advice.Advised.by;
import static flowopt.advice.Advised.dimension;
import static flowopt.advice.Advised.only;
import static flowopt.advice.Advised.tableOutput;
import static flowopt.advice.Advised.writer;
import static flowopt.advice.StockRun.on;
import static flowopt.advice.StockRun.orders;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.Dbms;
import flowopt.databases.Relay;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With each remedy, a flow gives the same rows for fewer round trips, rows, starts or objects. */
@Timeout(120)
class TimeRemediesTest {
  private static final int ROWS = 300;

  @TempDir private Path folder;

  private record Traffic(long roundTrips, List<String> rows) {}

  private static Traffic through(
      TestDatabase database, Flow flow, String step, Map<String, String> attributes)
      throws Exception {
    try (Relay relay = new Relay(database, Duration.ZERO)) {
      StockRun run =
          StockRun.of(on(flow, database.behind(relay).connectionXml("db", attributes)), step);
      return new Traffic(relay.roundTrips(), run.rows);
    }
  }

  /** The round trips of a load into the empty table. */
  private long roundTrips(TestDatabase database, Step writer) throws Exception {
    database.execute(
        "DROP TABLE IF EXISTS t",
        "CREATE TABLE t (id bigint PRIMARY KEY, customer text, region text, amount bigint)");
    long trips = through(database, load(writer), "a", Map.of()).roundTrips();
    assertThat(database.rows("SELECT count(*) FROM t")).containsExactly("" + ROWS);
    return trips;
  }

  private Flow load(Step writer) throws IOException {
    return flow("in > a", orders(folder, ROWS, ROWS), writer);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aLargerCommitSizeSparesTransactions(int size) throws Exception {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      Step writer = with(writer("a", "InsertUpdate", "id", size), "lookup/value/rename=id");
      String transactions = "SELECT count(DISTINCT xmin::text) FROM t";
      assertThat(by("frequent-commits", on(load(writer), database))).hasSize(1);
      roundTrips(database, writer);
      assertThat(database.rows(transactions)).containsExactly("" + ROWS);
      roundTrips(database, with(writer, "commit=1000"));
      assertThat(database.rows(transactions)).containsExactly("1");
    }
  }

  @Test
  void batchesSpareRoundTrips() throws Exception {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      assertThat(only("no-batches", on(load(tableOutput("a", false)), database)).remedy)
          .contains("Use batch update");
      assertThat(roundTrips(database, tableOutput("a", false))).isGreaterThan(ROWS);
      assertThat(roundTrips(database, tableOutput("a", true))).isLessThan(ROWS / 2);
    }
  }

  @Test
  void mySqlsDriverNeedsItsOptionToSendBatches() throws Exception {
    try (TestDatabase database = Dbms.MYSQL_DRIVER.create()) {
      Step writer = tableOutput("a", true);
      TestDatabase rewriting = database.withOptions(Map.of("rewriteBatchedStatements", "true"));
      assertThat(only("no-batches", on(load(writer), database)).remedy)
          .contains("rewriteBatchedStatements");
      assertThat(by("no-batches", on(load(writer), rewriting))).isEmpty();
      assertThat(roundTrips(database, writer)).isGreaterThan(ROWS);
      assertThat(roundTrips(rewriting, writer)).isLessThan(ROWS / 5);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"N", "Y"})
  void preloadingSparesTheQueriesOfADimension(String timestamps) throws Exception {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      database.execute(
          "CREATE TABLE t (id bigint PRIMARY KEY, tk bigint, version int, since timestamp, till timestamp)");
      StockRun.fill(database, ROWS, "seq + 5, 1, '1900-01-01', '2199-12-31'");
      Map<String, String> attributes = Map.of("SUPPORTS_TIMESTAMP_DATA_TYPE", timestamps);
      Step in = orders(folder, ROWS, ROWS);
      Flow asking = flow("in > dim", in, dimension("dim"));
      boolean needsTimestamp =
          only("dimension-not-preloaded", on(asking, database.connectionXml("db", attributes)))
              .remedy
              .contains("Timestamp");
      assertThat(needsTimestamp).isEqualTo(timestamps.equals("Y"));

      Step day =
          step(
              "day",
              "Constant",
              "fields/field/name=day",
              "fields/field/type=" + (needsTimestamp ? "Timestamp" : "Date"),
              "fields/field/format=yyyy-MM-dd HH:mm:ss",
              "fields/field/nullif=2024-03-01 00:00:00");
      Step dated = with(dimension("dim"), "fields/date/name=day");
      Traffic before = through(database, flow("in > day > dim", in, day, dated), "dim", attributes);
      Traffic after =
          through(
              database,
              flow("in > day > dim", in, day, with(dated, "preload_cache=Y")),
              "dim",
              attributes);
      assertThat(after.rows()).hasSize(ROWS).isEqualTo(before.rows());
      assertThat(after.roundTrips()).isLessThan(before.roundTrips() / 10);
    }
  }

  /** MariaDB ignores case and trailing spaces, and a null is less than any number to Kettle. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "region = north AND amount < 5",
        "amount > 17 OR region = south",
        "id > 9 AND_NOT amount >= 3"
      })
  void aConditionInTheQuerySparesRows(String condition) throws Exception {
    try (TestDatabase database = Dbms.MARIADB.create()) {
      database.execute("CREATE TABLE t (id bigint PRIMARY KEY, region varchar(9), amount bigint)");
      StockRun.fill(
          database,
          ROWS,
          "elt(1 + seq % 11, 'north', 'North', 'north ', '', 'south', 'east'), nullif(seq % 20, 7)");
      Function<String, Flow> asking =
          where ->
              on(
                  flow(
                      "in > sort > keep",
                      with(query("in"), "sql=SELECT * FROM t" + where),
                      sort("sort", "id"),
                      filter("keep", condition)),
                  database);
      String sql =
          by(
                  "filter-in-query",
                  Advised.seeing(asking.apply(""), "in", "id:Integer region:String amount:Integer"))
              .get(0)
              .sql()
              .orElseThrow();
      StockRun before = StockRun.of(asking.apply(""), "keep");
      StockRun after = StockRun.of(asking.apply(" WHERE " + sql), "keep");
      assertThat(after.rows).isNotEmpty().isEqualTo(before.rows);
      assertThat(after.trans.getStepInterface("in", 0).getLinesInput()).isLessThan(ROWS / 3);
    }
  }

  @Test
  void groupsOfRowsSpareStarts() throws Exception {
    Path log = folder.resolve("seen.txt");
    Step rows = step("in", "RowsFromResult", "fields/field/name=id", "fields/field/type=Integer");
    Step out =
        with(file("out", "id"), "file/name=" + folder.resolve("seen"), "file/append=Y", "header=N");
    Path child =
        Files.write(
            folder.resolve("child.ktr"),
            flow(
                    "in > n > out",
                    rows,
                    sequence("n", "n"),
                    with(out, "fields/field/name=n", "fields/field/format=#"))
                .toBytes());
    Step run =
        step(
            "run",
            "TransExecutor",
            "specification_method=filename",
            "filename=" + child,
            "group_size=1");
    Step in = orders(folder, 20, 20);
    assertThat(by("started-for-each-row", flow("in > run", in, run))).hasSize(1);

    // Each start counts its rows from 1.
    StockRun.of(flow("in > run", in, run), "run");
    assertThat(Files.readAllLines(log)).hasSize(20).containsOnly("1");
    Files.write(log, new byte[0], StandardOpenOption.TRUNCATE_EXISTING);
    StockRun.of(flow("in > run", in, with(run, "group_size=1000")), "run");
    assertThat(Files.readAllLines(log)).hasSize(20).containsOnlyOnce("1");
  }

  @Test
  void plainValuesSpareAScriptItsObjects() throws Exception {
    Step in = orders(folder, 2_000, 2_000);
    Flow old =
        flow(
            "in > js", in, with(script("js", "var r = id.getInteger() + 1;", "r"), "compatible=Y"));
    assertThat(only("compatibility-mode", old).remedy).contains("id for id.getInteger()");
    StockRun before = StockRun.of(old, "js");
    StockRun after = StockRun.of(flow("in > js", in, script("js", "var r = id + 1;", "r")), "js");
    assertThat(after.rows).isEqualTo(before.rows);
    assertThat(after.bytesAtLastRow - after.bytesAtFirstRow)
        .isLessThan(before.bytesAtLastRow - before.bytesAtFirstRow);
  }
}
