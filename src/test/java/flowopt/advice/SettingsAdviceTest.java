package flowopt.advice;

import static flowopt.advice.Advised.by;
import static flowopt.advice.Advised.dimension;
import static flowopt.advice.Advised.generated;
import static flowopt.advice.Advised.on;
import static flowopt.advice.Advised.tableOutput;
import static flowopt.advice.Advised.waiter;
import static flowopt.advice.Advised.withInfo;
import static flowopt.advice.Advised.writer;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

/** Each rule speaks of one flow, and is silent on those that differ from it in one respect. */
class SettingsAdviceTest {
  private static void speaksOnlyOfFirst(String rule, Flow first, Flow... others) {
    assertThat(by(rule, first)).hasSize(1);
    for (int i = 0; i < others.length; i++) {
      assertThat(by(rule, others[i])).as("other flow %d", i + 1).isEmpty();
    }
  }

  @Test
  void workbookReadWhole() {
    Step excel = step("in", "ExcelInput", "spreadsheet_type=POI", "file/name=a.xlsx");
    speaksOnlyOfFirst(
        "workbook-read-whole",
        flow("in > out", excel),
        flow("in > out", with(excel, "spreadsheet_type=SAX_POI")),
        flow("in > out", with(excel, "file/name=a.xls")));
  }

  @Test
  void workbookWrittenWhole() {
    Step excel = step("out", "TypeExitExcelWriterStep", "file/extention=xlsx");
    speaksOnlyOfFirst(
        "workbook-written-whole",
        flow("in > out", excel),
        flow("in > out", with(excel, "file/stream_data=Y")),
        flow("in > out", with(excel, "template/enabled=Y")),
        flow("in > out", with(excel, "file/splitevery=500")),
        flow("in > out", excel, generated("in", 50)));
  }

  @Test
  void resultLoadedWhole() {
    Flow flow = flow("in > out", query("in"));
    String url = "CUSTOM_URL=jdbc:postgresql://server/dw";
    speaksOnlyOfFirst(
        "result-loaded-whole",
        on(flow, "GENERIC", url),
        on(flow, "POSTGRESQL"),
        on(flow, "GENERIC", url + "?defaultRowFetchSize=1000"),
        on(flow, "GENERIC", "CUSTOM_URL=jdbc:oracle:thin:@server"),
        on(flow("in > out", with(query("in"), "limit=100")), "GENERIC", url));
    speaksOnlyOfFirst(
        "result-loaded-whole", on(flow, "MARIADB", "STREAM_RESULTS=N"), on(flow, "MARIADB"));
  }

  @Test
  void hugeRowSets() {
    String huge = "size_rowset=5000000";
    Flow needsThem = flow("in > wait > out", waiter("wait", "in"));
    speaksOnlyOfFirst(
        "huge-row-sets",
        withInfo(flow("in > out"), huge),
        withInfo(flow("in > out"), "size_rowset=50000"),
        withInfo(needsThem, huge),
        withInfo(flow("in > out", generated("in", 500)), huge));
  }

  @Test
  void unusedColumns() {
    String columns = "customer:String name:String street:String city:String";
    Flow lookup = flow("in > look > out; names > look", query("names"));
    assertThat(by("unused-columns", Advised.seeing(lookup, "names", columns)).get(0).sql())
        .contains("customer, name");
    Flow joined =
        flow(
            "in > join > pick > out; names > join",
            query("names"),
            csv("in", "id:String"),
            with(join("join", "INNER", "in", "names", "customer"), "keys_1/key=id"),
            select("pick", "id city"));
    assertThat(by("unused-columns", Advised.seeing(joined, "names", columns)).get(0).sql())
        .contains("customer, city");
    assertThat(
            by(
                "unused-columns",
                Advised.seeing(flow("names > out", query("names")), "names", columns)))
        .isEmpty();
    Flow distinct =
        flow("in > look > out; names > look", with(query("names"), "sql=SELECT DISTINCT * FROM t"));
    assertThat(by("unused-columns", Advised.seeing(distinct, "names", columns))).isEmpty();
  }

  @Test
  void startedForEachRow() {
    Step run = step("run", "TransExecutor", "group_size=1");
    speaksOnlyOfFirst(
        "started-for-each-row",
        flow("in > run", run),
        flow("in > run", with(run, "group_size=1000")),
        flow("in > run", run, generated("in", 12)),
        flow("in > run", with(run, "parameters/variablemapping/field=id")));
    assertThat(StartedForEachRow.inRun("load", true, 5_000, 9e10).orElseThrow().evidence)
        .contains("5,000 times");
    assertThat(StartedForEachRow.inRun("load", true, 12, 9e10)).isEmpty();
  }

  @Test
  void compatibilityMode() {
    Step script = with(script("js", "var r = id.getInteger() + 1;", "r"), "compatible=Y");
    speaksOnlyOfFirst(
        "compatibility-mode",
        flow("in > js > out", script),
        flow("in > js > out", with(script, "compatible=N")),
        flow("in > js > out", script, generated("in", 1)));
  }

  @Test
  void frequentCommits() {
    Step writer = writer("a", "InsertUpdate", "x", 1);
    speaksOnlyOfFirst(
        "frequent-commits",
        flow("in > a", writer),
        flow("in > a", with(writer, "commit=100")),
        withInfo(flow("in > a", writer), "unique_connections=Y"),
        flow("in > a > b", writer, dbLookup("b", "t", "id", "x")),
        flow("in > a", with(tableOutput("a", true), "commit=0")));
  }

  @Test
  void noBatches() {
    Flow single = on(flow("in > a", tableOutput("a", false)), "POSTGRESQL");
    Flow batched = flow("in > a", tableOutput("a", true));
    speaksOnlyOfFirst(
        "no-batches",
        single,
        on(batched, "POSTGRESQL"),
        AcceleratorMark.add(single),
        on(
            flow("in > a", with(tableOutput("a", false), "return_keys=Y", "return_field=key")),
            "POSTGRESQL"));
    speaksOnlyOfFirst(
        "no-batches",
        on(batched, "MYSQL"),
        on(batched, "MYSQL", "EXTRA_OPTION_MYSQL.rewriteBatchedStatements=true"),
        on(batched, "MARIADB"));
  }

  @Test
  void dimensionNotPreloaded() {
    Step dimension = dimension("dim");
    speaksOnlyOfFirst(
        "dimension-not-preloaded",
        flow("in > dim > out", dimension),
        flow("in > dim > out", with(dimension, "preload_cache=Y")),
        flow("in > dim > out", with(dimension, "update=Y")),
        flow("in > dim > a", dimension, writer("a", "Update", "x", 100)));
  }

  @Test
  void ranksMemoryFirstAndThenByTime() {
    Flow flow =
        flow(
            "in > keep > a; in > b",
            copying(csv("in", Steps.ORDERS)),
            filter("keep", "amount > 5"),
            with(writer("a", "Update", "x", 1), "lookup/table=few"),
            writer("b", "Update", "x", 1));
    assertThat(Sketch.assuming(withInfo(flow, "size_rowset=5000000")).advisor().others())
        .extracting(advice -> advice.step)
        .containsExactly("", "b", "a");
  }
}
