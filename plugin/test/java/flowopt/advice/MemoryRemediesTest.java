package flowopt.advice;

import static flowopt.advice.Advised.by;
import static flowopt.advice.Advised.only;
import static flowopt.advice.Advised.withInfo;
import static flowopt.advice.StockRun.on;
import static flowopt.advice.StockRun.orders;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.pentaho.di.trans.Trans;

/** With each remedy, a step holds less before it hands on its rows, which stay the same. */
@Timeout(120)
class MemoryRemediesTest {
  private static final int ROWS = 3_000;

  @TempDir private Path folder;

  private Flow writing(String streams) throws IOException {
    Step writer =
        step(
            "book",
            "TypeExitExcelWriterStep",
            "header=N",
            "startingCell=A1",
            "rowWritingMethod=overwrite",
            "file/name=" + folder.resolve("book"),
            "file/extention=xlsx",
            "file/sheetname=one",
            "file/if_file_exists=new",
            "file/if_sheet_exists=new",
            "file/stream_data=" + streams,
            "fields/field/name=id",
            "fields/field/type=Integer");
    return flow("in > book", orders(folder, ROWS, ROWS), writer);
  }

  private static long rowsInSheet(Trans trans) {
    try {
      Object data = trans.findDataInterface("book");
      return StreamSupport.stream(
              ((Iterable<?>) data.getClass().getField("sheet").get(data)).spliterator(), false)
          .count();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the Excel writer has changed", e);
    }
  }

  private static long rowsKept(Flow flow) throws Exception {
    AtomicLong kept = new AtomicLong();
    StockRun.of(flow, "book", (trans, row) -> kept.set(row == ROWS ? rowsInSheet(trans) : 0));
    return kept.get();
  }

  @Test
  void streamingSparesTheRowsOfAWorkbook() throws Exception {
    assertThat(by("workbook-written-whole", writing("N"))).hasSize(1);
    assertThat(rowsKept(writing("N"))).isEqualTo(ROWS);
    assertThat(rowsKept(writing("Y"))).isBetween(1L, 100L);

    Step reader =
        step(
            "in",
            "ExcelInput",
            "spreadsheet_type=POI",
            "header=N",
            "noempty=Y",
            "file/name=" + folder.resolve("book.xlsx"),
            "file/filemask=",
            "file/exclude_filemask=",
            "file/file_required=Y",
            "file/include_subfolders=N",
            "fields/field/name=id",
            "fields/field/type=Integer",
            "sheets/sheet/name=one");
    Flow whole = flow("in > end", reader, dummy("end"));
    Flow streaming = flow("in > end", with(reader, "spreadsheet_type=SAX_POI"), dummy("end"));
    assertThat(by("workbook-read-whole", whole)).hasSize(1);
    assertHoldsLess(whole, streaming, ROWS);
  }

  /** The first run loads the classes, which takes memory too. */
  private static void assertHoldsLess(Flow before, Flow after, int rows) throws Exception {
    List<String> expected = StockRun.of(after, "in").rows;
    StockRun whole = StockRun.of(before, "in");
    assertThat(whole.rows).hasSize(rows).isEqualTo(expected);
    assertThat(StockRun.of(after, "in").bytesAtFirstRow).isLessThan(whole.bytesAtFirstRow / 2);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void theConnectionsOwnTypeFetchesInParts(Dbms dbms) throws Exception {
    try (TestDatabase database = dbms.create()) {
      database.execute("CREATE TABLE t (id bigint PRIMARY KEY, body varchar(200))");
      StockRun.fill(database, 40_000, "repeat('x', 200)");
      Flow flow = flow("in > end", with(query("in"), "sql=SELECT * FROM t"), dummy("end"));
      String driver = DriverManager.getDriver(database.url()).getClass().getName();
      String whole =
          dbms == Dbms.MARIADB
              ? database.connectionXml("db", Map.of("STREAM_RESULTS", "N"))
              : database
                  .connectionXml(
                      "db", Map.of("CUSTOM_URL", database.url(), "CUSTOM_DRIVER_CLASS", driver))
                  .replace(">POSTGRESQL<", ">GENERIC<");
      assertThat(only("result-loaded-whole", on(flow, whole)).remedy)
          .contains(dbms == Dbms.MARIADB ? "Streaming" : "type PostgreSQL");
      assertHoldsLess(on(flow, whole), on(flow, database), 40_000);
    }
  }

  /** The slow step takes its second row only once the source has ended or filled the hop. */
  private static long rowsWaiting(Flow flow) throws Exception {
    AtomicLong most = new AtomicLong();
    StockRun.of(
        flow,
        "slow",
        (trans, row) -> {
          var hop = trans.getRowsets().get(0);
          while (row == 1 && !hop.isDone() && hop.size() < trans.getTransMeta().getSizeRowset()) {
            Thread.yield();
          }
          most.accumulateAndGet(hop.size(), Math::max);
        });
    return most.get();
  }

  @Test
  void theUsualRowSetHoldsFewerRows() throws Exception {
    Flow flow = flow("in > slow", orders(folder, 30_000, 30_000), dummy("slow"));
    Flow huge = withInfo(flow, "size_rowset=1000000");
    assertThat(only("huge-row-sets", huge).remedy).contains("to 10000");
    assertThat(rowsWaiting(huge)).isEqualTo(29_999);
    assertThat(rowsWaiting(withInfo(flow, "size_rowset=10000"))).isEqualTo(10_000);
  }
}
