package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.plugin.engine.RealKettle.lines;
import static flowopt.steps.compute.Settings.each;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.profile.RunnableFlow;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verdict.Match;
import flowopt.profile.check.Verdict.Order;
import flowopt.profile.check.Verifier;
import flowopt.profile.sample.RunSettings;
import flowopt.report.VerdictReport;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A check claims what it compared, and compares all that can be. */
class HonestVerdictTest {
  private static final String NOW = "new Date().getTime()";

  @TempDir Path folder;

  private static Verdict verify(RunnableFlow first, RunnableFlow second) {
    return verify(first, second, ONE_PASS.withSample(Long.MAX_VALUE));
  }

  private static Verdict verify(RunnableFlow first, RunnableFlow second, RunSettings settings) {
    return new Verifier(ENGINE, settings).verify(first.analysis(), second.analysis());
  }

  private static RunnableFlow numbered(Object rows) {
    return new RunnableFlow()
        .generate("in", rows)
        .number("n", "id")
        .write("out", "f")
        .hops("in > n");
  }

  private static RunnableFlow late(Object rows, String test, String aggregate) {
    return numbered(rows)
        .filter("f", test)
        .add(Steps.group("g", "", "total:id:" + aggregate))
        .hops("n > f > g > out");
  }

  @Test
  void itReadsOnUntilATargetHasRows() {
    RunSettings few = ONE_PASS.withSample(10);
    RunnableFlow sum = late(90_000, "id > 700", "SUM");

    assertThat(verify(sum, late(90_000, "id > 700", "MAX"), few))
        .hasToString("DIFFERS: target 'out', row 1, field 'total': the values differ");
    Verdict same = verify(sum, sum, few);
    assertThat(same).hasToString("SAME");
    assertThat(same.sampled()).isEqualTo(Map.of("in", 1000L));
  }

  @Test
  void aTargetThatNeverGetsRowsIsUnchecked() {
    Verdict verdict =
        verify(late(500, "id > 700", "SUM"), late(500, "id > 700", "MAX"), ONE_PASS.withSample(10));

    assertThat(verdict).hasToString("UNCHECKED");
    assertThat(verdict.matches()).isEmpty();
    assertThat(verdict.unchecked())
        .containsEntry("out", "it got no rows, even from the whole input");
    assertThat(VerdictReport.json(verdict, List.of())).contains("\"outcome\": \"unchecked\"");
  }

  @Test
  void readingOnEndsWithTheTimeLimit() {
    RunnableFlow endless = late(Long.MAX_VALUE, "id < 0", "SUM");
    verify(numbered(1).hops("n > out"), numbered(1).hops("n > out"));

    Verdict verdict =
        verify(endless, endless, ONE_PASS.withSample(10).withTimeLimit(Duration.ofSeconds(4)));

    assertThat(verdict.unchecked().get("out")).contains("that the check could read");
  }

  private static RunnableFlow computing(int rows, String stamp, String net) {
    return numbered(rows)
        .add(Steps.script("s", "var stamp = " + stamp + "; var net = " + net + ";", "stamp net"))
        .filter("f", "net > 0")
        .hops("n > s > f > out");
  }

  @ParameterizedTest
  @ValueSource(strings = {NOW, "Math.floor(Math.random() * 2)", "id % 2 ? id : " + NOW})
  void onlyValuesFromTheClockOrChanceAreLeftOutAndTheyAreNamed(String stamp) {
    RunnableFlow flow = computing(2000, stamp, "id * 2");

    Verdict same = verify(flow, flow);

    assertThat(same).hasToString("SAME");
    assertThat(same.matches()).flatMap(Match::leftOut).containsExactly("stamp");
    assertThat(VerdictReport.lines(same).get(1)).startsWith("Left out: the values of 'stamp'");
    assertThat(verify(flow, computing(2000, stamp, "id * 3")))
        .hasToString("DIFFERS: target 'out', row 1, field 'net': the values differ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id % 2 ? -id : " + NOW, "id % 2 ? id : 7"})
  void theSteadyValuesOfAFieldThatHoldsTheClockStillCount(String other) {
    assertThat(verify(computing(20, "id % 2 ? id : " + NOW, "id"), computing(20, other, "id")))
        .hasToString(
            "DIFFERS: target 'out', field 'stamp': values differ that do not change from run to run");
  }

  @Test
  void aClockThatOnlyTheSecondPlanReadsIsADifference() {
    assertThat(verify(computing(20, "7", "id"), computing(20, NOW, "id")))
        .hasToString("DIFFERS: target 'out', row 1, field 'stamp': the values differ");
  }

  @Test
  void rowsThatChancePicksAreUnchecked() {
    RunnableFlow flow = computing(2000, "1", "Math.floor(Math.random() * 2)");

    assertThat(verify(flow, flow).unchecked())
        .containsEntry("out", "the first plan gives it other rows on every run");
  }

  @Test
  void aResultTooLargeToRememberIsRunAgainWithoutItsClock() {
    String[] constants = new String[400];
    Arrays.setAll(constants, i -> "name=c" + i + ", type=Integer, nullif=1");
    RunnableFlow wide =
        numbered(11_000)
            .add(Steps.script("s", "var stamp = " + NOW + ";", "stamp"))
            .step("c", "Constant", "<fields>" + each("field", constants) + "</fields>")
            .hops("n > s > c > out");

    assertThat(verify(wide, wide).matches()).flatMap(Match::leftOut).containsExactly("stamp");
  }

  private static RunnableFlow querying(String columns) {
    return new RunnableFlow()
        .h2("db", "jdbc:h2:mem:")
        .query("q", "SELECT " + columns + " FROM SYSTEM_RANGE(1, 9)")
        .write("out", "f")
        .hops("q > out");
  }

  @Test
  void queriesThatMentionTheClockAreToldApartByTheirOtherColumns() {
    RunnableFlow doubled = querying("NOW() T, X * 2 N");

    assertThat(verify(doubled, querying("NOW() T, X * 3 N")))
        .hasToString("DIFFERS: target 'out', row 1, field 'N': the values differ");
    assertThat(verify(doubled, querying("NOW() T, X + X N")).matches())
        .flatMap(Match::leftOut)
        .containsExactly("T");
    assertThat(verify(querying("RAND() R"), querying("1 - RAND() R")).outcome())
        .isNotEqualTo(Verdict.Outcome.SAME);
  }

  private Verdict inTwoFolders(RunnableFlow sketch) {
    List<Analysis> flows =
        List.of("a", "b").stream()
            .map(name -> Analysis.of(Flow.read(sketch.saveAs(folder.resolve(name + "/f.ktr")))))
            .toList();
    return new Verifier(ENGINE, ONE_PASS).verify(flows.get(0), flows.get(1));
  }

  @Test
  void sourcesThatOnlyLookAlikeAreEachRead() throws IOException {
    String here = "${Internal.Entry.Current.Directory}";
    lines(Files.createDirectory(folder.resolve("a")).resolve("in.csv"), 3, Integer::toString);
    lines(Files.createDirectory(folder.resolve("b")).resolve("in.csv"), 2, Integer::toString);
    RunnableFlow file =
        new RunnableFlow().csv("in", here + "/in.csv", "id:Integer").write("out", "f");

    assertThat(inTwoFolders(file.hops("in > out")).toString()).contains("the row count is 3 in");
    assertThat(inTwoFolders(querying("RAND() R, '" + here + "' F")))
        .hasToString("DIFFERS: target 'out', row 1, field 'F': the values differ");
  }

  /** Two sources of the fields k and v, which meet at the step "s". */
  private static RunnableFlow union(String... second) {
    return new RunnableFlow()
        .grid("a", "k:String v:Integer", "b,1", "d,2")
        .grid("b", "k:String v:Integer", second)
        .write("out", "f")
        .hops("a > s", "b > s");
  }

  private static RunnableFlow sorted(String ascending, String... second) {
    return union(second).sort("s", "k", ascending);
  }

  @Test
  void aSortBehindAUnionDefinesTheWholeOrderIfItHasNoTies() {
    RunnableFlow up = sorted("Y", "a,3", "c,4").add(Steps.select("v", "v")).hops("s > v > out");
    RunnableFlow down = sorted("N", "a,3", "c,4").add(Steps.select("v", "v")).hops("s > v > out");

    assertThat(verify(up, up).matches()).map(Match::order).containsExactly(Order.ALL);
    assertThat(verify(up, down).toString()).endsWith("the same rows come in another order");
  }

  @Test
  void withTiesItDefinesTheOrderOfItsKeysEvenOnceTheyAreRemoved() {
    RunnableFlow up = sorted("Y", "b,3", "c,4").add(Steps.select("v", "v")).hops("s > v > out");
    RunnableFlow down = sorted("N", "b,3", "c,4").add(Steps.select("v", "v")).hops("s > v > out");

    assertThat(verify(up, up).matches()).map(Match::order).containsExactly(Order.KEYS);
    assertThat(verify(up, down).toString()).endsWith("the same rows come in another order");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Y", "N"})
  void keysTieAsTheirSortComparesThem(String tiesAscend) {
    RunnableFlow blind =
        union("B,3", "c,4")
            .add(Steps.sort("s", "k"), "fields/field/case_sensitive=N")
            .hops("s > out");
    RunnableFlow settled =
        union("B,3", "c,4")
            .sort("s", "v", tiesAscend)
            .add(Steps.sort("t", "k"), "fields/field/case_sensitive=N")
            .hops("s > t > out");

    assertThat(verify(blind, settled)).hasToString("SAME");
  }

  @Test
  void aSortedMergeDefinesAnOrderToo() {
    RunnableFlow merged =
        union("a,3", "c,4")
            .step(
                "s", "SortedMerge", "<fields>" + each("field", "name=k, ascending=Y") + "</fields>")
            .hops("s > out");

    assertThat(verify(merged, merged).matches()).map(Match::order).containsExactly(Order.ALL);
  }

  @Test
  void numbersThatDependOnTimingAreNotCalledADifference() {
    RunnableFlow first = union("a,3").step("s", "Dummy", "").number("n", "nr").hops("s > n > out");
    RunnableFlow second = sorted("N", "a,3").number("n", "nr").hops("s > n > out");

    Verdict verdict = verify(first, second);

    assertThat(verdict).hasToString("UNCHECKED");
    assertThat(verdict.unchecked().get("out")).containsAnyOf("interleave", "other rows on every");
  }
}
