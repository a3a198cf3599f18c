package flowopt.ui.dialog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.advice.Advised;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Flow;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.ordering.Optimizers;
import flowopt.profile.Profile;
import flowopt.profile.engine.Engine;
import flowopt.profile.sample.RunSettings;
import flowopt.testing.Measurements;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import flowopt.ui.widgets.FileChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptimizeDialogTest extends DialogFixture {
  @Test
  void opensWithAPlanFromEstimatesAndSaysWhatARunWouldLeaveOut() {
    FlowHolder host = open(Showcase.small());
    robot.read("dialog.headline", "less work");
    robot.read("dialog.basis", "estimates");
    assertThat(robot.read("measure.notRunList", "'out'")).contains("writes a file");
    robot.click("dialog.close");
    assertThat(host.history).hasSize(1);
  }

  @Test
  void sortsALoadedProfileAndMarksItsBottleneck(@TempDir Path folder) throws IOException {
    open(Showcase.small());
    Path file = Files.write(folder.resolve("p.json"), profile().toBytes());
    robot.act(() -> dialog.session.loadProfile(file));
    robot.read("dialog.basis", "p.json");
    robot.sort("costs", 4);
    assertThat(robot.read("costs", "Bottleneck")).startsWith("look | 1,000 | 8.00 | 1.000 | 80%");
    robot.sort("costs", 4);
    assertThat(robot.column("costs", 0)).endsWith("look");
    robot.click("measure.estimate");
    robot.read("dialog.basis", "estimates");
  }

  @Test
  void usesTheLastRunOnceThereIsOne() {
    FlowHolder host = open(Showcase.small());
    robot.click("measure.lastRun");
    robot.read("dialog.message", "Run it in Spoon first");
    host.lastRun = Optional.of(profile());
    robot.click("measure.lastRun");
    robot.read("dialog.basis", "last run");
  }

  @Test
  void showsAHangAboveEveryPageAndItsRemedyUnderAdvice() {
    open(
        Sketch.flow(
            "in > wait > a; in > b",
            Steps.copying(Steps.query("in")),
            Advised.waiter("wait", "b"),
            Advised.writer("a", "Update", "x", 1),
            Steps.file("b", "")));
    assertThat(robot.read("dialog.hang", "Can hang")).contains("10,000 rows");
    robot.tab(ADVICE);
    robot.read("advice.list", "Put a Blocking step");
  }

  @Test
  void answersWhatIf() {
    open(Showcase.small());
    robot.select("costs", "keep");
    robot.type("whatIf.selectivity", "all");
    robot.click("whatIf.set");
    robot.read("dialog.message", "'all' is not a figure");
    robot.type("whatIf.selectivity", "1");
    robot.click("whatIf.set");
    robot.read("dialog.headline", "Nothing to gain");
    robot.read("costs", "what if");
    robot.click("whatIf.reset");
    robot.read("dialog.headline", "less work");
  }

  @Test
  void refusesABadSampleBeforeAnythingStarts() {
    open(Showcase.small());
    robot.type("run.sample", "1,5");
    robot.click("measure.start");
    robot.read("dialog.message", "'1,5' is not a sample size");
  }

  @Test
  void escapeCancelsARunAndLeavesTheDialogUsable() throws Exception {
    CompletableFuture<Void> started = new CompletableFuture<>();
    CompletableFuture<Void> interrupted = new CompletableFuture<>();
    open(
        new FlowHolder(Showcase.small()) {
          @Override
          public Engine newEngine() {
            started.complete(null);
            try {
              Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
              interrupted.complete(null);
            }
            return super.newEngine();
          }
        });
    robot.click("measure.start");
    started.get(1, TimeUnit.MINUTES);
    assertThat(robot.isEnabled("measure.estimate")).isFalse();
    robot.act(() -> dialog.shell.traverse(SWT.TRAVERSE_ESCAPE));
    interrupted.get(1, TimeUnit.MINUTES);
    settle();
    robot.read("dialog.message", "Cancelled");
    assertThat(robot.isEnabled("measure.start")).isTrue();
  }

  @Test
  void aMarkChangesThePlanAndIsKeptOnClosing() {
    FlowHolder host = open(Showcase.small());
    robot.tab(CONSTRAIN);
    robot.read("reasons", "out\nstays put: it writes a file");
    robot.choose("mark.step", "look");
    robot.choose("mark.later", "keep");
    robot.click("mark.add");
    robot.read("marks", "look | runs before 'keep'");
    robot.read("dialog.headline", "Nothing to gain");
    robot.choose("mark.fact", AssertedFact.READS.meaning());
    robot.type("mark.fields", "customer, id");
    robot.click("mark.assert");
    robot.read("marks", ": customer, id");
    robot.click("dialog.close");

    Marks stored = StoredMarks.read(host.now());
    assertThat(stored.successors("look")).containsExactly("keep");
    assertThat(stored.holds("look", AssertedFact.READS)).isTrue();
    assertThat(Sketch.hops(host.now())).isEqualTo(Sketch.hops(Showcase.small()));
  }

  @Test
  void aStepThatTheEditorCannotChangeIsPinnedButNotMarked() {
    FlowHolder host = new FlowHolder(Showcase.small());
    host.unchangeable.put(host.flow().step("look"), "it is shared");
    open(host);
    robot.read("dialog.headline", "Nothing to gain");
    robot.tab(CONSTRAIN);
    assertThat(robot.read("marks", "look | stays as it is, since it is shared"))
        .contains("names | stays as it is, since 'look' names it");
    robot.clickCard("marks", "since it is shared");
    robot.read("dialog.message", "'look' must stay as it is");
    robot.choose("mark.step", "keep");
    robot.click("mark.pin");
    robot.read("marks", "keep | is pinned");
    robot.click("dialog.close");

    Marks stored = StoredMarks.read(host.now());
    assertThat(Stream.of("names", "look", "keep").filter(stored::isPinned)).containsExactly("keep");
  }

  @Test
  void explainsACycleAndRefusesTheMark() {
    open(Showcase.small());
    robot.tab(CONSTRAIN);
    robot.choose("mark.step", "out");
    robot.choose("mark.later", "in");
    robot.click("mark.add");
    assertThat(robot.read("dialog.message", "cycle")).contains("'out' before 'in'");
    assertThat(robot.read("marks", "")).isEmpty();
  }

  @Test
  void aCycleThatCameWithTheFileCanBeRemoved() {
    open(StoredMarks.write(Showcase.small(), Marks.NONE.before("out", "in")));
    robot.read("dialog.message", "cycle");
    assertThat(robot.isEnabled("dialog.export")).isFalse();
    robot.tab(CONSTRAIN);
    robot.clickCard("marks", "out");
    robot.read("dialog.headline", "less work");
  }

  @Test
  void anOfferBecomesAMark() {
    open(Showcase.sample());
    robot.tab(CONSTRAIN);
    robot.clickCard("offers", "Extract date");
    robot.read("marks", "Extract date | " + AssertedFact.NEVER_FAILS.meaning());
  }

  @Test
  void comparesEveryOptimizerAndUsesTheOnePicked() {
    open(Showcase.small());
    robot.tab(CHOOSE);
    assertThat(robot.read("choose.moves", "'keep' now runs before 'look'")).contains("Saves");
    robot.click("choose.compare");
    settle();
    robot.select("contenders", "swap");
    settle();
    assertThat(robot.column("contenders", 0)).isEqualTo(Optimizers.names());
    assertThat(robot.ask(dialog.session::picture).orElseThrow().optimization.algorithm())
        .isEqualTo("swap");
  }

  @Test
  void aChangeCanBeSwitchedOffAndOnAndLeavesNoMark() {
    FlowHolder host = open(Showcase.small());
    robot.tab(CHOOSE);
    robot.clickCard("choose.moves", "'keep' now runs before 'look'");
    robot.read("dialog.headline", "Nothing to gain");
    robot.tab(CONSTRAIN);
    robot.read("reasons", "you switched that change off");
    robot.tab(CHOOSE);
    robot.clickCard("choose.moves", "Switched off");
    robot.read("dialog.headline", "less work");
    robot.click("dialog.close");
    assertThat(host.history).hasSize(1);
  }

  @Test
  void theTicksReachThePipelineAndTrialsWaitForMeasuredCosts() {
    open(Showcase.small());
    robot.tab(CHOOSE);
    assertThat(robot.isEnabled("choose.tune")).isFalse();
    robot.click("choose.adaptive");
    robot.click("choose.movesOnly");
    settle();
    assertThat(robot.ask(dialog.session::picture).orElseThrow().optimization)
        .matches(chosen -> chosen.isAdaptive() && chosen.isMovesOnly());
  }

  @Test
  void appliesNothingUncheckedUnlessToldTo() {
    FlowHolder host = open(Showcase.small());
    robot.tab(APPLY);
    robot.click("apply.inPlace");
    robot.read("dialog.message", "no PDI");
    assertThat(host.history).hasSize(1);
    robot.click("apply.checkFirst");
    robot.click("apply.inPlace");
    robot.awaitClosed();
    assertThat(Sketch.hops(host.now()))
        .isEqualTo(Sketch.hops("in > keep > look > out; names > look"));
  }

  @Test
  void aMeasuredPlanIsNeverAppliedUnchecked() {
    FlowHolder host =
        open(
            new FlowHolder(Showcase.small()) {
              @Override
              public Optimization resume(Optimization fresh) {
                return fresh.withProfile(profile(), CostSource.MEASURED);
              }
            });
    robot.tab(APPLY);
    assertThat(robot.isEnabled("apply.checkFirst")).isFalse();
    robot.act(
        () -> dialog.session.applyInPlace(RunSettings.DEFAULT, request -> request.checking(false)));
    robot.read("dialog.message", "no PDI");
    assertThat(host.history).hasSize(1);
  }

  @Test
  void kettlePropertiesReachTheAnalysis() {
    FlowHolder host = new FlowHolder(Showcase.small());
    host.kettleProperties.put("KETTLE_XML_EMPTY_TAG_YIELDS_EMPTY_VALUE", "Y");
    open(host);
    robot.tab(CONSTRAIN);
    assertThat(robot.read("dialog.headline", "Nothing")).contains("Nothing to gain");
  }

  @Test
  void theAcceleratorCanBeTurnedOnWhereNoStepMoves() {
    FlowHolder host = open(Showcase.load());
    robot.tab(APPLY);
    assertThat(robot.read("apply.findings", "'look'")).contains("'look': accelerated");
    assertThat(robot.isEnabled("apply.inPlace")).isFalse();
    robot.click("apply.accelerator");
    robot.click("apply.inPlace");
    robot.awaitClosed();
    assertThat(AcceleratorMark.isOn(host.now())).isTrue();
    assertThat(Sketch.hops(host.now())).isEqualTo(Sketch.hops(host.flow()));
  }

  @ParameterizedTest
  @CsvSource({"1000, false", "1000000, true"})
  void aFlowOfFilesCanBeAcceleratedIfItHasManyRows(double rows, boolean offered) {
    Flow flow = Sketch.flow("in > keep > out", Steps.filter("keep", "region = north"));
    Profile profile =
        new Measurements(flow).step("in", 0, rows, 1).step("keep", rows, 100, 1).profile();
    FlowHolder host =
        open(
            new FlowHolder(flow) {
              @Override
              public Optimization resume(Optimization fresh) {
                return fresh.withProfile(profile, CostSource.MEASURED);
              }
            });
    robot.tab(APPLY);
    assertThat(robot.isEnabled("apply.accelerator")).isEqualTo(offered);
    if (offered) {
      robot.click("apply.accelerator");
      robot.click("apply.inPlace");
      robot.awaitClosed();
    }
    assertThat(AcceleratorMark.isOn(host.now())).isEqualTo(offered);
  }

  @Test
  void theAcceleratorCanBeTurnedOff() {
    FlowHolder host = open(AcceleratorMark.add(Showcase.load()));
    robot.tab(APPLY);
    robot.click("apply.accelerator");
    robot.click("apply.newTab");
    robot.awaitClosed();
    assertThat(AcceleratorMark.isOn(host.copies.get(0))).isFalse();
  }

  @Test
  void aNewTabLeavesTheOriginalAlone() {
    FlowHolder host = open(Showcase.small());
    robot.tab(APPLY);
    robot.click("apply.checkFirst");
    robot.click("apply.newTab");
    robot.awaitClosed();
    assertThat(host.history).hasSize(1);
    assertThat(Sketch.hops(host.copies.get(0))).contains("keep > look");
  }

  @Test
  void exportsThePage(@TempDir Path folder) {
    open(Showcase.small());
    robot.act(() -> dialog.session.export(FileChoice.asPage(folder.resolve("f.ktr"))));
    robot.read("dialog.message", "Wrote");
    assertThat(folder.resolve("f.ktr.html")).content().contains("<svg");
  }

  @Test
  void opensOnAFlowWithoutSteps() {
    open(Flow.parse("new", "<transformation/>".getBytes(UTF_8)));
    visitPages(() -> robot.read("dialog.headline", "Nothing to gain"));
  }
}
