package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.plugin.engine.RealKettle.lines;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.analysis.Analysis;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.profile.DatabaseUse;
import flowopt.profile.Profile;
import flowopt.profile.RunnableFlow;
import flowopt.profile.StepRows;
import flowopt.profile.cost.Bottleneck;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Forecast;
import flowopt.profile.measure.Profiler;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets get a price from their own lookups, and are never written to. */
class TargetPricesTest {
  private static final String KEY = each("key", "name=id, field=id, condition==");
  private static final String VALUE = each("value", "name=amount, rename=amount, update=Y");
  private static final String BY_KEY = "<lookup><table>t</table>" + KEY + VALUE + "</lookup>";

  @TempDir Path folder;

  /** The table t has the ids 1 to 100, each with that amount. */
  private static TestDatabase filled(Dbms dbms) {
    TestDatabase database = dbms.create();
    database.execute(
        "CREATE TABLE t (id bigint PRIMARY KEY, amount bigint)"
            + (dbms.isMariaDb() ? " ENGINE = MyISAM" : ""),
        "CREATE TABLE d (tk bigint PRIMARY KEY, version integer, since timestamp NULL, until timestamp NULL, id bigint, amount bigint)",
        "CREATE SEQUENCE s",
        IntStream.rangeClosed(1, 100)
            .mapToObj(id -> "(" + id + ", " + id + ")")
            .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", "")));
    return database;
  }

  /** The ids 1 to 400, of which every other has a new amount. */
  private RunnableFlow orders(String connection) throws IOException {
    Path csv = lines(folder.resolve("in.csv"), 400, i -> (i + 1) + ";" + (i + 1 + i % 2));
    return new RunnableFlow().xml(connection).csv("in", csv, "id:Integer amount:Integer");
  }

  private static Profile profile(Analysis flow) {
    Profiler profiler = new Profiler(ENGINE, ONE_PASS);
    return profiler.withTargets(flow, profiler.profile(flow));
  }

  private static DatabaseUse use(Profile profile, Analysis flow, String step) {
    assertThat(Profiler.notRun(flow, ONE_PASS, profile)).isEmpty();
    return profile.of(flow.flow().step(step)).orElseThrow().database().orElseThrow();
  }

  private static String dimension(String keyMethod) {
    return tags(
            "connection=db, table=d, update=Y, commit=100, cache_size=5000, sequence=s, min_year=1900, max_year=2199")
        + "<fields>"
        + each("key", "name=id, lookup=id")
        + each("date", "from=since, to=until")
        + each("field", "name=amount, lookup=amount, update=Insert")
        + each("return", "name=tk, version=version, creation_method=" + keyMethod)
        + "</fields>";
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void everyKindOfTargetIsCountedAndNoneIsWritten(Dbms dbms) throws IOException {
    try (TestDatabase database = filled(dbms)) {
      Path file = Files.writeString(folder.resolve("report.txt"), "last night");
      String own = tags("connection=db, commit=100");
      Analysis flow =
          orders(database.connectionXml("db"))
              .step("upsert", "InsertUpdate", own + BY_KEY)
              .step("update", "Update", own + BY_KEY)
              .step("delete", "Delete", own + "<lookup><table>t</table>" + KEY + "</lookup>")
              .step("insert", "TableOutput", own + tags("table=t, truncate=Y, use_batch=Y"))
              .step("keyed", "TableOutput", own + tags("table=t, return_keys=Y, return_field=k"))
              .step("dimension", "DimensionLookup", dimension("sequence"))
              .write("text", file)
              .hops("in > upsert > update > delete > insert > keyed > dimension > text")
              .analysis();
      List<String> before = database.rows("SELECT * FROM t ORDER BY id");

      Profile profile = profile(flow);

      assertThat(database.rows("SELECT * FROM t ORDER BY id")).isEqualTo(before);
      assertThat(database.rows("SELECT * FROM d")).isEmpty();
      assertThat(database.rows(dbms.isMariaDb() ? "SELECT NEXTVAL(s)" : "SELECT nextval('s')"))
          .containsExactly("1");
      assertThat(file).hasContent("last night");
      assertThat(folder.toFile().list()).hasSize(2);
      DatabaseUse upsert = use(profile, flow, "upsert");
      assertThat(upsert.queries).isCloseTo(1, within(0.01));
      // The first hundred rows alone would give a half. A sample may be that small.
      assertThat(upsert.writes).isCloseTo(350 / 400.0, within(0.08));
      assertThat(upsert.roundTripNanos).isPositive();
      assertThat(use(profile, flow, "update").writes).isCloseTo(50 / 400.0, within(0.08));
      assertThat(use(profile, flow, "delete").findNanos).isPositive();
      assertThat(use(profile, flow, "insert").batchedWrites).isCloseTo(1, within(0.01));
      assertThat(use(profile, flow, "keyed").writes).isCloseTo(1, within(0.01));
      assertThat(use(profile, flow, "dimension").writes).isCloseTo(1, within(0.01));
      assertThat(profile.of(flow.flow().step("text")).orElseThrow().rows().in()).isEqualTo(400);
    }
  }

  @Test
  void aTargetWithoutAnIndexIsTheBottleneck() throws IOException {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      database.execute("CREATE TABLE t AS SELECT n id, n amount FROM generate_series(1, 10000) n");
      Analysis flow =
          orders(database.connectionXml("db"))
              .step(
                  "delete",
                  "Delete",
                  tags("connection=db, commit=100")
                      + "<lookup><table>t</table>"
                      + KEY
                      + "</lookup>")
              .hops("in > delete")
              .analysis();

      assertThat(bottleneck(flow, profile(flow)).step()).map(Step::name).contains("delete");
    }
  }

  private static Bottleneck bottleneck(Analysis flow, Profile profile) {
    return Bottleneck.of(new Forecast(flow, Costs.of(flow, profile)));
  }

  @Test
  void aTargetThatCannotBeReadHasAnUnknownCostAndNoDatabaseIsCreatedForIt() throws IOException {
    Analysis flow =
        orders("")
            .h2("db", "jdbc:h2:file:" + folder.resolve("new"))
            .step("upsert", "InsertUpdate", tags("connection=db, commit=100") + BY_KEY)
            .hops("in > upsert")
            .analysis();

    Profile profile = profile(flow);

    assertThat(folder.toFile().list()).containsExactly("in.csv");
    assertThat(Profiler.notRun(flow, ONE_PASS, profile).values())
        .containsExactly("its database does not exist yet");
    assertThat(bottleneck(flow, profile).step()).isEmpty();
    assertThat(bottleneck(flow, profile).sentence())
        .startsWith("The bottleneck is not known: it may be 'upsert'");
  }

  @Test
  void aMissingTableLeavesOnlyItsOwnStepUnknown() throws IOException {
    try (TestDatabase database = filled(Dbms.POSTGRESQL)) {
      String own = tags("connection=db, commit=100");
      Analysis flow =
          orders(database.connectionXml("db"))
              .step("lost", "InsertUpdate", own + BY_KEY.replace(">t<", ">lost<"))
              .step("gone", "TableOutput", own + tags("table=gone"))
              .step("upsert", "InsertUpdate", own + BY_KEY)
              .hops("in > lost > gone > upsert")
              .analysis();

      assertThat(Profiler.notRun(flow, ONE_PASS, profile(flow)))
          .isEqualTo(
              Map.of(
                  flow.flow().step("lost"),
                  "in a run without writes, step 'lost' got an error from its database",
                  flow.flow().step("gone"),
                  "its table could not be read"));
    }
  }

  @Test
  void anAllowedStepGetsNoRowsFromARehearsal() throws IOException {
    try (TestDatabase database = filled(Dbms.POSTGRESQL)) {
      database.execute("CREATE TABLE facts (id bigint, amount bigint, tk bigint)");
      Analysis flow =
          orders(database.connectionXml("db"))
              .step("dimension", "DimensionLookup", dimension("tablemax"))
              .step("facts", "TableOutput", tags("connection=db, commit=100, table=facts"))
              .hops("in > dimension > facts")
              .analysis();
      Profiler profiler = new Profiler(ENGINE, ONE_PASS.withAllowedSteps(List.of("facts")));

      Profile profile = profiler.withTargets(flow, profiler.profile(flow));

      assertThat(profile.of(flow.flow().step("facts")).orElseThrow().isPriced()).isTrue();
      assertThat(database.rows("SELECT * FROM facts")).isEmpty();
    }
  }

  @Test
  void aLookupKnowsWhetherItsKeysRepeat() throws IOException {
    try (TestDatabase database = filled(Dbms.POSTGRESQL)) {
      Path csv = lines(folder.resolve("in.csv"), 600, i -> i + ";" + i % 6);
      Analysis flow =
          new RunnableFlow()
              .xml(database.connectionXml("db"))
              .csv("in", csv, "id:Integer amount:Integer")
              .add(Steps.dbLookup("unique", "t", "id", "amount"), "lookup/value/rename=a")
              .add(Steps.dbLookup("repeating", "t", "amount", "id"), "lookup/value/rename=b")
              .hops("in > unique > repeating")
              .analysis();

      Profile profile = profile(flow);

      assertThat(use(profile, flow, "unique").newKeys).isCloseTo(1, within(0.001));
      assertThat(use(profile, flow, "repeating").newKeys).isCloseTo(0.01, within(0.001));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Mapping", "SimpleMapping"})
  void aMappingAndTheStepsBehindItAreMeasuredAndItsTargetsLeftAlone(String type)
      throws IOException {
    try (TestDatabase database = filled(Dbms.POSTGRESQL)) {
      new RunnableFlow()
          .xml(database.connectionXml("db"))
          .step("in", "MappingInput", "<fields/>")
          .filter("keep", "n <= 100")
          .step(
              "delete",
              "Delete",
              tags("connection=db, commit=100")
                  + "<lookup><table>${TABLE}</table>"
                  + each("key", "name=n, field=id, condition==")
                  + "</lookup>")
          .step("back", "MappingOutput", "")
          .hops("in > keep > delete > back")
          .saveAs(folder.resolve("inner.ktr"));
      String call =
          tags(
                  "specification_method=filename, filename=${Internal.Entry.Current.Directory}/inner.ktr")
              + "<mappings><input><mapping><rename_on_output>Y</rename_on_output>"
              + each("connector", "parent=id, child=n")
              + "</mapping></input><parameters>"
              + each("variablemapping", "variable=TABLE, input=t")
              + "</parameters></mappings>";
      Path file =
          orders("")
              .step("call", type, call)
              .filter("behind", "id <= 30")
              .write("out", folder.resolve("out"))
              .hops("in > call > behind > out")
              .saveAs(folder.resolve("outer.ktr"));
      Analysis flow = Analysis.of(Flow.read(file));

      Profile profile = profile(flow);

      assertThat(Profiler.notRun(flow, ONE_PASS, profile)).isEmpty();
      StepRows rows = profile.of(flow.flow().step("call")).orElseThrow().rows();
      assertThat(List.of(rows.in(), rows.written())).containsExactly(400.0, 100.0);
      assertThat(profile.of(flow.flow().step("out")).orElseThrow().rows().in()).isEqualTo(30);
      assertThat(database.rows("SELECT count(*) FROM t")).containsExactly("100");
    }
  }
}
