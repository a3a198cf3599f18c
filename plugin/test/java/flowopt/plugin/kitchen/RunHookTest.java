package flowopt.plugin.kitchen;

import static flowopt.plugin.kitchen.Orders.KEPT;
import static flowopt.plugin.kitchen.Orders.PATH;
import static flowopt.plugin.kitchen.Orders.PLAN_RUNS;
import static flowopt.plugin.kitchen.Orders.ROWS;
import static flowopt.plugin.kitchen.Orders.read;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Jobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;

class RunHookTest {
  @TempDir Path folder;
  private Orders orders;
  private Path store;

  @BeforeEach
  void prepare() {
    orders = new Orders(folder);
    store = folder.resolve("store");
  }

  private Path jobOf(Element... entries) throws Exception {
    return Jobs.write(folder.resolve("job.kjb"), entries);
  }

  private Path jobOf(Path ktr) throws Exception {
    return jobOf(Jobs.run("Run", ktr));
  }

  private LocalJob run(Path job, String mode, String... variables) throws Exception {
    Stream<String> own = Stream.of("FLOWOPT_MODE=" + mode, "FLOWOPT_STORE=" + store);
    return LocalJob.run(job, Stream.concat(own, Stream.of(variables)).toArray(String[]::new));
  }

  private static List<String> rows(LocalJob job) {
    return job.result().getRows().stream().map(Object::toString).toList();
  }

  @Test
  void aPlanKeepsParametersVariablesResultRowsAndTheFile() throws Exception {
    Element variables =
        Element.of(
            "fields",
            tags(
                "field",
                "name=where",
                "type=String",
                "variable=${OUT} ${NIGHT} ${Internal.Transformation.Filename.Name}"));
    Path ktr =
        orders.save(
            PATH + " > variables > result",
            Step.create("variables", "GetVariable", variables),
            step("result", "RowsToResult"));
    String before = Files.readString(ktr);
    Element parameter = tags("parameter", "name=OUT", "value=${NIGHT}");
    Path job = jobOf(Jobs.run("Run", ktr).add(Element.of("parameters", parameter)));

    LocalJob off = run(job, "off", "NIGHT=one");
    assertThat(store).doesNotExist();
    assertThat(off.log()).doesNotContain("flowopt:");
    assertThat(run(job, "auto", "NIGHT=one").log()).contains(read("slow", ROWS));
    LocalJob auto = run(job, "AUTO", "NIGHT=two");

    assertThat(auto.log()).contains(PLAN_RUNS, "'keep' now runs before 'slow'", read("slow", KEPT));
    assertThat(orders.output("two")).isEqualTo(orders.output("one")).hasLineCount(KEPT + 1);
    assertThat(rows(auto)).hasSize(KEPT).allMatch(row -> row.contains("two two orders.ktr"));
    assertThat(rows(auto))
        .isEqualTo(rows(off).stream().map(row -> row.replace("one", "two")).toList());
    assertThat(ktr).hasContent(before);
  }

  @Test
  void aPlanKeepsValuesThatKettlesXmlWouldChange() throws Exception {
    Element fields =
        Element.of(
            "fields",
            tags("field", "name=blank", "type=String", "nullif=  "),
            tags("field", "name=lines", "type=String", "nullif= a\r\n\t<é😀> "));
    Step file = with(orders.flow(PATH).step("out"), "encoding=UTF-8");
    Path job =
        jobOf(
            orders.save(
                "in > odd > slow > keep > out", Step.create("odd", "Constant", fields), file));
    run(job, "auto");
    String first = orders.output("out");
    assertThat(run(job, "auto").log()).contains(PLAN_RUNS);
    assertThat(orders.output("out")).isEqualTo(first).contains(" a\r\n\t<é😀> ");
  }

  @Test
  void aValueThatKettlesXmlCannotHoldRunsAsItIsAndIsNotCheckedOnEveryCall() throws Exception {
    Path ktr = orders.save("in > out", with(orders.flow(PATH).step("out"), "separator=SOH"));
    String xml = Files.readString(ktr).replaceFirst("<\\?xml.*?>", "").replace("SOH", "&#1;");
    Files.writeString(ktr, "<?xml version='1.1'?>" + xml);
    assertThat(run(jobOf(Jobs.repeat(ktr, 3)), "auto").log())
        .containsOnlyOnce("The original runs: Kettle does not load the step 'out'");
    assertThat(orders.output("out")).contains("id\u0001digit");
  }

  @Test
  void recordNeverChangesTheOrder() throws Exception {
    Path job = jobOf(orders.save(PATH));
    run(job, "auto");
    assertThat(run(job, "record").log()).contains(read("slow", ROWS), "Recorded the rows");
  }

  @Test
  void aParameterOfTheJobEntryOptsOut() throws Exception {
    Element off = Element.of("parameters", tags("parameter", "name=FLOWOPT_MODE", "value=off"));
    assertThat(run(jobOf(Jobs.run("Run", orders.save(PATH)).add(off)), "auto").succeeded())
        .isTrue();
    assertThat(store.toFile().list()).containsExactly("nights");
  }

  @Test
  void aMisspeltModeOrABrokenStoreRunsTheOriginalAndSaysSo() throws Exception {
    Path job = jobOf(orders.save(PATH));
    assertThat(run(job, "outo").log()).contains("is not off, record or auto", read("slow", ROWS));
    run(job, "auto");
    Path entry = Files.list(store).filter(Files::isRegularFile).findFirst().orElseThrow();
    Files.writeString(entry, Files.readString(entry).replaceFirst("\"patch\": \\[", "$0\"9+9\","));
    LocalJob damaged = run(job, "auto");
    assertThat(damaged.succeeded()).isTrue();
    assertThat(damaged.log()).contains("flowopt: The original runs", read("slow", ROWS));

    store = folder.resolve("in.csv");
    LocalJob unwritable = run(jobOf(orders.save("other", orders.flow(PATH))), "auto");
    assertThat(unwritable.succeeded()).isTrue();
    assertThat(unwritable.log()).contains("This run is not recorded", "set FLOWOPT_STORE");
  }

  @Test
  void aFailedRunIsNotRepeatedAndTheNextIsTheOriginal() throws Exception {
    Path job = jobOf(orders.save(PATH));
    Path in = folder.resolve("in.csv");
    String good = Files.readString(in);
    for (boolean atStart : new boolean[] {false, true}) {
      store = folder.resolve("store-" + atStart);
      run(job, "auto");
      Files.writeString(in, atStart ? good : good + "no number,3\n");
      LocalJob failed = run(job, "auto", "OUT=" + (atStart ? "in.csv/out" : "out"));
      assertThat(failed.succeeded()).isFalse();
      assertThat(failed.log())
          .containsOnlyOnce("Dispatching started")
          .contains("failed under the plan");
      Files.writeString(in, good);
      assertThat(run(job, "auto").log()).contains(read("slow", ROWS));
    }
  }

  @Test
  void aTransformationCalledForEachRowGetsItsPlanAtOnceAndKeepsIt() throws Exception {
    Path job = jobOf(Jobs.repeat(orders.save(PATH), 3));
    assertThat(run(job, "auto").log()).contains(PLAN_RUNS);
    assertThat(run(job, "auto").log()).doesNotContain(read("slow", ROWS), "afresh");
  }

  @Test
  void anExecutorsTransformationIsPlannedButAMappingIsLeftAlone() throws Exception {
    Step one = step("one", "RowGenerator", "limit=1");
    Step executor =
        step(
            "call",
            "TransExecutor",
            "specification_method=filename",
            "filename=" + orders.save(PATH),
            "group_size=1");
    Path job = jobOf(orders.save("caller", orders.flow("one > call", one, executor)));
    run(job, "auto");
    assertThat(run(job, "auto").log()).contains(read("slow", KEPT));

    Path inner =
        orders.save("inner", orders.flow("in > slow > keep > back", step("back", "MappingOutput")));
    Step mapping =
        step(
            "call",
            "Mapping",
            "specification_method=filename",
            "filename=" + inner,
            "allow_multiple_input=Y",
            "mappings/input=",
            "mappings/output/mapping/main_path=Y");
    job = jobOf(orders.save("caller", orders.flow("call > out", mapping)));
    run(job, "auto");
    assertThat(run(job, "auto").log()).contains(read("slow", ROWS));
    assertThat(orders.output("out")).hasLineCount(KEPT + 1);
    assertThat(store.toFile().list()).noneMatch(name -> name.startsWith("inner"));
  }

  @Test
  void codeThatStartsATransformationItselfGetsTheOriginal() throws Exception {
    Path ktr = orders.save(PATH);
    run(jobOf(ktr), "auto");
    TransMeta meta = new TransMeta(ktr.toString());
    meta.setVariable(RunHook.MODE, "auto");
    meta.setVariable(RunHook.STORE, store.toString());
    Trans trans = new Trans(meta);
    trans.execute(null);
    trans.waitUntilFinished();
    assertThat(trans.findRunThread("slow").getLinesRead()).isEqualTo(ROWS);
  }

  @Test
  void partitionedStepsStayAndKeepTheirRows() throws Exception {
    Path job = jobOf(orders.save("orders", orders.partitioned()));
    run(job, "off");
    List<String> wanted = orders.partitions();
    run(job, "auto");
    assertThat(run(job, "auto").log()).contains(read("slow", KEPT));
    assertThat(orders.partitions()).isEqualTo(wanted);
  }

  @Test
  void logTablesGetTheSameRows() throws Exception {
    String url = "jdbc:h2:mem:logs";
    Element attributes =
        Element.of(
            "attributes",
            tags("attribute", "code=CUSTOM_URL", "attribute=" + url),
            tags("attribute", "code=CUSTOM_DRIVER_CLASS", "attribute=org.h2.Driver"));
    Flow flow = orders.flow(PATH);
    Element xml =
        flow.xml()
            .with("info/log/trans-log-table/connection", "")
            .with("info/log/step-log-table/connection", "logs")
            .with("info/log/step-log-table/table", "STEPS")
            .add(tags("connection", "name=logs", "type=GENERIC", "access=Native").add(attributes));
    Path job = jobOf(orders.save("orders", flow.withXml(xml)));
    Class.forName("org.h2.Driver");
    try (Connection logs = DriverManager.getConnection(url)) {
      logs.createStatement()
          .execute(
              "CREATE TABLE STEPS (ID_BATCH INT, CHANNEL_ID TEXT, LOG_DATE TIMESTAMP, TRANSNAME TEXT,"
                  + " STEPNAME TEXT, STEP_COPY INT, LINES_READ INT, LINES_WRITTEN INT, LINES_UPDATED INT,"
                  + " LINES_INPUT INT, LINES_OUTPUT INT, LINES_REJECTED INT, ERRORS INT)");
      run(job, "auto");
      assertThat(run(job, "auto").log()).contains(PLAN_RUNS);
      List<String> rows = new ArrayList<>();
      String query =
          "SELECT CONCAT(TRANSNAME, ' ', STEPNAME, ' ', COUNT(*)) FROM STEPS GROUP BY TRANSNAME, STEPNAME";
      for (ResultSet row = logs.createStatement().executeQuery(query); row.next(); ) {
        rows.add(row.getString(1));
      }
      assertThat(rows)
          .containsExactlyInAnyOrder(
              "orders in 2", "orders slow 2", "orders keep 2", "orders out 2");
    }
  }
}
