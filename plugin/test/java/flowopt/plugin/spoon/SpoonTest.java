package flowopt.plugin.spoon;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.plugin.SpoonProcess;
import flowopt.steps.adaptive.AdaptiveFilter;
import flowopt.testing.EveryEdit;
import flowopt.testing.NestedJob;
import flowopt.testing.Screen;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts real Spoon once, lets {@link SpoonDriver} work it, and judges what that leaves behind. */
class SpoonTest {
  private static final Path DATA = Showcase.SAMPLE.resolveSibling("twitter/data");

  @TempDir static Path folder;
  private static String originalOutput;

  @BeforeAll
  static void driveSpoon() throws Exception {
    String display = Screen.start();
    SpoonProcess.prepare(folder);
    Path data = Files.createDirectories(folder.resolve("twitter/data"));
    for (String name : DATA.toFile().list()) {
      Files.copy(DATA.resolve(name), data.resolve(name));
    }
    Files.copy(Showcase.SAMPLE, folder.resolve("sample.ktr"));
    Files.copy(Showcase.SAMPLE, folder.resolve("original.ktr"));
    Files.write(folder.resolve("adaptive.ktr"), threeFilters().toBytes());
    Files.write(folder.resolve("unsaved.ktr"), Showcase.small().toBytes());
    Files.write(folder.resolve("edits.ktr"), EveryEdit.before().toBytes());
    Files.write(
        folder.resolve("edits.wanted.ktr"), AcceleratorMark.add(EveryEdit.after()).toBytes());
    NestedJob.write(folder.resolve("job"));
    SpoonProcess.run(folder, display, SpoonDriver.class.getName(), folder.toString());
    originalOutput = outputOfPan(Showcase.SAMPLE, "original");
  }

  private static Flow threeFilters() throws IOException {
    Path orders = folder.resolve("orders.csv");
    Files.writeString(
        orders,
        "id,customer,region,amount\n" + "1,Cy,north,5\n2,Al,north,5\n3,Cy,south,5\n".repeat(100));
    return Sketch.flow(
        "in > customers > regions > amounts > out",
        Steps.with(Steps.csv("in", Steps.ORDERS), "filename=" + orders),
        Steps.filter("customers", "customer REGEXP C.*"),
        Steps.filter("regions", "region REGEXP n.*"),
        Steps.filter("amounts", "amount <> 2"));
  }

  private static String read(String name) {
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static Flow flow(String name) {
    return Flow.read(folder.resolve(name + ".ktr"));
  }

  private static List<String> wiring(Flow flow) {
    return flow.xml().all("order/hop").stream()
        .map(hop -> hop.text("from") + " > " + hop.text("to") + " " + hop.text("enabled"))
        .toList();
  }

  private static List<String> places(Flow flow) {
    return flow.steps().stream().map(s -> s.name() + "@" + s.x() + "," + s.y()).sorted().toList();
  }

  private static String outputOfPan(Path flow, String name) throws Exception {
    SpoonProcess.run(
        folder,
        "",
        "org.pentaho.di.pan.Pan",
        "-file=" + flow,
        "-param:DATA_DIR=" + DATA,
        "-param:OUTPUT_DIR=" + folder.resolve(name));
    return read(name + "/twitter-report.txt");
  }

  @Test
  void aJobsViewHasSpoonsVariablesAndItsLastRunThere() {
    assertThat(read("job.before.txt")).contains("No value is known for the variable OUT");
    assertThat(read("job.after.txt")).contains("Busiest steps: ").doesNotContain("variable OUT");
    assertThat(folder.resolve(".kettle/flowopt/nights")).doesNotExist();
  }

  @Test
  void panRunsTheSavedFileWithTheSameOutput() throws Exception {
    assertThat(Sketch.hops(flow("sample"))).doesNotContain("Tweets > Mood");
    assertThat(outputOfPan(folder.resolve("sample.ktr"), "optimized"))
        .isEqualTo(originalOutput)
        .containsPattern("(?s)\n.+\n");
  }

  @Test
  void theTickForAdaptiveStepsFusesTheFiltersIntoOneThatGivesTheSameRows() {
    assertThat(read("moves.unticked.txt")).doesNotContain("Adaptive filter");
    assertThat(read("moves.ticked.txt")).contains("needs the flowopt plugin");
    assertThat(read("check.ticked.txt")).contains("Same: target 'out'", "100 rows");
    assertThat(flow("adaptive").steps())
        .extracting(Step::type)
        .containsExactlyInAnyOrder("CsvInput", AdaptiveFilter.TYPE, "TextFileOutput");
  }

  @Test
  void aPlanIsSavedToTheRepositoryThatTheOriginalCameFrom() throws Exception {
    assertThat(Sketch.hops(flow("repository/etl/tweets")))
        .isNotEqualTo(Sketch.hops(Showcase.sample()));
    assertThat(outputOfPan(folder.resolve("repository/etl/tweets.ktr"), "stored"))
        .isEqualTo(originalOutput);
  }

  @Test
  void applyShowsWhatItsCheckFound() {
    assertThat(read("applied.txt")).contains("Same: target 'Report output' gets 72 rows");
  }

  @Test
  void aNewTabTakesANameThatIsFreeInTheRepository() {
    Flow copy = flow("stored.copy");
    assertThat(copy.xml().text("info/directory")).isEqualTo("/etl");
    assertThat(copy.xml().text("info/name")).isEqualTo("tweets optimized-2");
    assertThat(Sketch.hops(copy)).isEqualTo(Sketch.hops(flow("repository/etl/tweets")));
  }

  @Test
  void measuringAndCheckingTouchNoTarget() {
    assertThat(read("not-run.txt")).contains("writes a file");
    assertThat(read("costs.txt")).contains("Tweets | 2,000 |");
    assertThat(read("check.txt")).contains("Same: target 'Report output'", "beyond the noise");
    assertThat(folder.resolve("touched")).doesNotExist();
  }

  @Test
  void theLastRunInSpoonServesAsAProfile() {
    assertThat(read("last-run.txt")).contains("Tweets | 2,000 |").doesNotContain("estimated");
  }

  @Test
  void oneUndoRestoresTheSampleAndKeepsTheMarks() {
    Flow undone = flow("sample.undone");
    assertThat(wiring(undone)).isEqualTo(wiring(Showcase.sample()));
    assertThat(places(undone)).isEqualTo(places(Showcase.sample()));
    assertThat(undone.step("Filter dates").xml().text("send_true_to"))
        .isEqualTo(Showcase.sample().step("Filter dates").xml().text("send_true_to"));
    assertThat(StoredMarks.read(undone).isOrdered("Lookup region")).isTrue();
    assertThat(read("sample.redone.ktr")).isEqualTo(read("sample.applied.ktr"));
  }

  @Test
  void marksFromTheCanvasAndTheDialogAreSavedAndSurviveRenaming() {
    assertThat(read("marks.txt")).contains("Lookup total sales | is pinned");
    Marks saved = StoredMarks.read(flow("sample"));
    assertThat(saved.isPinned("Lookup total sales")).isTrue();
    assertThat(saved.successors("Lookup region")).containsExactly("mood");
  }

  @Test
  void aCycleFromTheCanvasIsExplainedAndRefused() {
    assertThat(read("cycle.txt")).contains("cycle", "tweet_date");
    assertThat(StoredMarks.read(flow("sample")).successors("Filter dates")).isEmpty();
  }

  @Test
  void anUnsavedFlowsPlanOpensInANewTab() {
    assertThat(Sketch.hops(flow("unsaved.original"))).isEqualTo(Sketch.hops(Showcase.small()));
    assertThat(Sketch.hops(flow("unsaved.copy"))).contains("keep > look");
    assertThat(flow("unsaved.copy").xml().text("info/name")).isEqualTo("unsaved optimized");
  }

  @Test
  void everyKindOfEditIsAppliedAndAStepWithoutItsPluginIsKept() {
    Flow applied = flow("edits.applied");
    assertThat(wiring(applied)).isEqualTo(wiring(EveryEdit.after()));
    assertThat(places(applied)).isEqualTo(places(EveryEdit.after()));
    assertThat(applied.step("keep").xml().text("send_true_to")).isEqualTo("look");
    assertThat(applied.errorHandlers())
        .map((Element e) -> e.text("target_step"))
        .containsExactly("log");
    assertThat(applied.step("bin").type()).isEqualTo("SortRows");
    assertThat(applied.find("alien").map(Step::type)).contains("NoSuchPlugin");
    assertThat(StoredMarks.read(applied).isPinned("alien")).isTrue();
    assertThat(AcceleratorMark.isOn(applied)).isTrue();
  }

  @Test
  void oneUndoTakesBackEveryKindOfEditAndNothingElse() {
    assertThat(read("edits.undone.ktr")).isEqualTo(read("edits.before.ktr"));
    assertThat(read("edits.redone.ktr")).isEqualTo(read("edits.applied.ktr"));
  }

  @Test
  void theMenuHidesTheSharesOnTheCanvasAndShowsThemAgain() throws IOException {
    assertThat(read("canvas.shown.txt"))
        .isEqualTo(read("canvas.shown-again.txt"))
        .isNotEqualTo(read("canvas.hidden.txt"));
  }
}
