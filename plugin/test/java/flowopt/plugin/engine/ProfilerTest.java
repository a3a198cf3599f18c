package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.plugin.engine.RealKettle.lines;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Assertion;
import flowopt.analysis.Knowledge;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.RunnableFlow;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.measure.Profiler;
import flowopt.profile.sample.RunSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaInteger;
import org.pentaho.di.core.row.value.ValueMetaString;

class ProfilerTest {
  @TempDir Path folder;
  private RunnableFlow sketch = new RunnableFlow();
  private Profile profile;

  private void profile(RunSettings settings) {
    profile = new Profiler(ENGINE, settings).profile(sketch.analysis());
  }

  private StepProfile of(String step) {
    return profile.of(sketch.flow().step(step)).orElseThrow();
  }

  private StepRows rows(String step) {
    return of(step).rows();
  }

  @Test
  void aSmallInputIsCountedExactlyPerTargetAndNothingIsWritten() {
    sketch
        .grid("in", "id:Integer word:String", "1,zebra", "2,b", "3,c", "4,d")
        .filter("f", "id < 2", "out", "rest")
        .step("rest", "Dummy", "")
        .write("out", folder.resolve("out"))
        .hops("in > f > out", "f > rest");
    profile(ONE_PASS);

    assertThat(rows("f").in()).isEqualTo(4);
    assertThat(rows("f").out()).isEqualTo(Map.of("out", 1.0, "rest", 3.0));
    assertThat(rows("f").basis()).isEqualTo(Basis.EXACT);
    assertThat(of("f").times().sampleRows()).isEqualTo(3);
    assertThat(profile.sample()).isEmpty();
    assertThat(profile.of(sketch.flow().step("out"))).isEmpty();
    assertThat(profile.staleOrMissing(sketch.flow())).isEmpty();
    assertThat(new String(profile.toBytes(), UTF_8)).doesNotContain("zebra");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFileIsScaledByItsLinesAndAGroupingByItsKeys() throws IOException {
    Random random = new Random(1);
    Path file = lines(folder.resolve("in.csv"), 200_000, i -> i + ";" + random.nextInt(5_000));
    sketch
        .csv("in", file, "id:Integer key:Integer")
        .filter("f", "key < 2500")
        .sort("s", "key", "Y")
        .countBy("g", "key")
        .hops("in > f > s > g");
    profile(ONE_PASS.withSample(10_000));

    assertThat(profile.sample()).hasValue(10_000);
    assertThat(rows("in").written()).isCloseTo(200_000, withinPercentage(2));
    assertThat(rows("s").in()).isCloseTo(100_000, withinPercentage(5));
    assertThat(rows("g").written()).isCloseTo(2_500, withinPercentage(10));
    assertThat(rows("g").basis()).isEqualTo(Basis.ESTIMATED);
  }

  @Test
  void aGeneratorIsScaledByItsLimitAndAnInputOfJustTheSampleIsWhole() {
    sketch.generate("in", "${ROWS}").number("n", "id").hops("in > n");
    RunSettings settings = ONE_PASS.withSample(500);

    profile(settings.withParameters(Map.of("ROWS", "7000000000")));
    assertThat(rows("n").in()).isEqualTo(7e9);

    profile(settings.withParameters(Map.of("ROWS", "500")));
    assertThat(rows("n").in()).isEqualTo(500);
    assertThat(rows("n").basis()).isEqualTo(Basis.EXACT);
  }

  private void profileQuery(String sql) {
    sketch
        .h2("db", "jdbc:h2:mem:")
        .step(
            "q", "TableInput", tags("connection=db, variables_active=Y") + "<sql>" + sql + "</sql>")
        .step("d", "Dummy", "")
        .hops("q > d");
    Flow flow = sketch.flow();
    Map<String, String> parameters = Map.of("N", "50000");
    Knowledge knowledge =
        Knowledge.of(flow, parameters)
            .withMarks(Marks.NONE.assume(new Assertion("q", AssertedFact.NO_SIDE_EFFECTS)));
    profile =
        new Profiler(ENGINE, ONE_PASS.withSample(300).withParameters(parameters))
            .profile(Analysis.of(flow, knowledge));
  }

  @Test
  void aQueryIsCountedAndItsColumnsAreLearnt() {
    profileQuery("SELECT X FROM SYSTEM_RANGE(1, ${N});");

    assertThat(rows("d").in()).isCloseTo(50_000, withinPercentage(1e-6));
    assertThat(rows("d").basis()).isEqualTo(Basis.ESTIMATED);
    assertThat(of("q").columns()).hasToString("[X:Integer]");
    assertThat(new String(profile.toBytes(), UTF_8)).doesNotContain("hunter2");
  }

  @Test
  void aQueryThatTakesTooLongToCountHasAnUnknownSize() {
    profileQuery("SELECT X FROM SYSTEM_RANGE(1, 9000000000000) WHERE MOD(X, 2) = 0");

    assertThat(rows("d").in()).isEqualTo(300);
    assertThat(rows("d").basis()).isEqualTo(Basis.UNKNOWN);
  }

  @Test
  void lookupAndJoinSidesAreReadWholeSoEveryRowMatches() throws IOException {
    Path main = lines(folder.resolve("main.csv"), 2_000, i -> Integer.toString(3_000 + i));
    Path side = lines(folder.resolve("side.csv"), 5_000, i -> Integer.toString(i));
    sketch
        .csv("in", main, "id:Integer")
        .csv("info", side, "id:Integer")
        .csv("right", side, "id:Integer")
        .lookup("l", "info", "id", "id")
        .filter("f", "found > 0")
        .join("j", "INNER", "f", "right", "id")
        .hops("in > l > f > j", "info > l", "right > j");
    profile(ONE_PASS.withSample(100));

    assertThat(rows("info").basis()).isEqualTo(Basis.EXACT);
    assertThat(of("l").times().sampleRows()).isEqualTo(99);
    assertThat(rows("l").in()).isEqualTo(2_000);
    assertThat(rows("f").written()).isEqualTo(2_000);
    assertThat(rows("j").written()).isEqualTo(2_000);
  }

  @Test
  void columnsCarryTheirRunTimeFlags() throws IOException {
    Path file = lines(folder.resolve("in.csv"), 3, i -> i + ";x");
    sketch
        .lazyCsv("in", file, "id:Integer word:String")
        .step(
            "s",
            "SortRows",
            tags("sort_size=10")
                + "<fields>"
                + each("field", "name=word, ascending=N, case_sensitive=N")
                + "</fields>")
        .hops("in > s");
    profile(ONE_PASS);

    assertThat(of("s").columns())
        .hasToString("[id:Integer[LAZY], word:String[CASE_INSENSITIVE, DESCENDING]]");
  }

  @Test
  void textThatIsTrimmedOnEachReadSaysSo() {
    RowMeta columns = new RowMeta();
    columns.addValueMeta(new ValueMetaInteger("id"));
    columns.addValueMeta(new ValueMetaString("word"));
    columns.getValueMetaList().forEach(c -> c.setTrimType(ValueMetaInterface.TRIM_TYPE_LEFT));

    assertThat(SeenColumns.of(columns))
        .extracting(c -> c.flags().toString())
        .containsExactly("[]", "[TRIMMED]");
  }

  @Test
  void copiesAndErrorHopsAreCounted() {
    sketch
        .grid("in", "code:String", "1", "x", "3", "4")
        .step("d", "Dummy", tags("copies=2"))
        .step(
            "convert",
            "SelectValues",
            "<fields>"
                + each("meta", "name=code, type=Integer, length=-2, precision=-2")
                + "</fields>")
        .step("good", "Dummy", "")
        .step("bad", "Dummy", "")
        .hops("in > d > convert > good")
        .errorHop("convert", "bad");
    profile(ONE_PASS);

    assertThat(rows("d").written()).isEqualTo(4);
    assertThat(rows("convert").out()).isEqualTo(Map.of("good", 3.0, "bad", 1.0));
  }

  @Test
  void aStepThatWaitsShowsItInWallTime() {
    sketch
        .generate("in", 20)
        .step("wait", "Delay", tags("timeout=5, scaletime=milliseconds"))
        .hops("in > wait");
    profile(ONE_PASS.withAllowedSteps(List.of("wait")));

    // A lower bound that no load can break: the step sleeps 5 ms a row.
    assertThat(of("wait").times().wallNanosPerRow()).isGreaterThan(2e6);
  }

  @Test
  void aFailureNamesTheStepAndNoValue() throws IOException {
    sketch.csv("in", lines(folder.resolve("in.csv"), 1, i -> "zebra"), "id:Integer");

    assertThatThrownBy(() -> profile(ONE_PASS))
        .isInstanceOf(RunFailedException.class)
        .hasMessageStartingWith("sketch.ktr: step 'in' met a value that it could not convert")
        .hasMessageNotContaining("zebra")
        .hasNoCause();
  }

  @Test
  void aMissingFileAndAnUnreachableDatabaseAreToldApart() {
    sketch.csv("in", folder.resolve("missing.csv"), "id:Integer");
    assertThatThrownBy(() -> profile(ONE_PASS)).hasMessageContaining("'in' could not read a file");

    sketch =
        new RunnableFlow()
            .h2("db", "jdbc:none")
            .step("q", "TableInput", tags("connection=db, sql=SELECT 1"));
    assertThatThrownBy(() -> profile(ONE_PASS))
        .hasMessageContaining("'q' got an error from its database");
  }

  @Test
  void anAllowedStepMustExist() {
    assertThatThrownBy(() -> profile(ONE_PASS.withAllowedSteps(List.of("typo"))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("has no step 'typo'");
  }

  @Test
  void progressNamesTheStepsAndEndsAtOne() {
    sketch.generate("in", 5).number("n", "id").hops("in > n");
    List<String> reports = new ArrayList<>();
    profile(ONE_PASS.withProgress((task, done, step) -> reports.add(done < 1 ? step : "end")));

    assertThat(reports).containsSubsequence("in", "n", "end").containsOnlyOnce("end");
  }

  @Test
  void aProbeTellsWhichRowsEachStepWrote() {
    sketch
        .generate("in", 1_000)
        .number("n", "row")
        .filter("low", "row < 4")
        .filter("high", "row > 2")
        .write("out", folder.resolve("out"))
        .hops("in > n > low > high > out");

    Map<String, BitSet> written =
        new Profiler(ENGINE, ONE_PASS.withSample(5))
            .probe(sketch.analysis(), List.of("n", "LOW", "high", "out"), "row");

    assertThat(written).hasToString("{n={1, 2, 3, 4, 5}, LOW={1, 2, 3}, high={3}}");
  }
}
