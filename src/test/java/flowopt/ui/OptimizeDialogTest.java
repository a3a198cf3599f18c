package flowopt.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.analysis.Fact;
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
import flowopt.testing.Robot;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Resource;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptimizeDialogTest {
  private static final int MEASURE = 0;
  private static final int CONSTRAIN = 1;
  private static final int CHOOSE = 2;
  private static final int APPLY = 3;

  private final Display display = Desktop.display();
  private final Robot robot = new Robot(display, Duration.ofSeconds(40));
  private final Shell parent = robot.ask(() -> new Shell(display));
  private OptimizeDialog dialog;

  private FlowHolder open(Flow flow) {
    return open(new FlowHolder(flow));
  }

  private FlowHolder open(FlowHolder host) {
    dialog = robot.ask(() -> new OptimizeDialog(parent, host));
    robot.act(dialog::show);
    settle();
    return host;
  }

  private void settle() {
    robot.await("the worker", dialog.session::isIdle);
  }

  private static Profile profile() {
    return new Measurements(Showcase.small())
        .step("in", 0, 1000, 1)
        .step("names", 0, 10, 1)
        .step("look", 1000, 1000, 8)
        .step("keep", 1000, 100, 1)
        .profile();
  }

  @AfterEach
  void close() {
    robot.act(parent::dispose);
    List<Throwable> faults = List.copyOf(Desktop.FAULTS);
    Desktop.FAULTS.clear();
    assertThat(faults).isEmpty();
  }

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
    assertThat(robot.read("costs", "Bottleneck")).startsWith("look | 1,000 | 8.00 | 1.000 | 7");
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
    robot.read("reasons", "out | stays put | it writes a file");
    robot.choose("mark.step", "look");
    robot.choose("mark.later", "keep");
    robot.click("mark.add");
    robot.read("marks", "look | runs before 'keep'");
    robot.read("dialog.headline", "Nothing to gain");
    robot.choose("mark.fact", Fact.READS.meaning());
    robot.type("mark.fields", "customer, id");
    robot.click("mark.assert");
    robot.read("marks", ": customer, id");
    robot.click("dialog.close");

    Marks stored = StoredMarks.read(host.now());
    assertThat(stored.successors("look")).containsExactly("keep");
    assertThat(stored.holds("look", Fact.READS)).isTrue();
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
    robot.select("marks", "look");
    robot.click("constrain.remove");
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
    assertThat(robot.column("marks", 0)).isEmpty();
  }

  @Test
  void aCycleThatCameWithTheFileCanBeRemoved() {
    open(StoredMarks.write(Showcase.small(), Marks.NONE.before("out", "in")));
    robot.read("dialog.message", "cycle");
    assertThat(robot.isEnabled("dialog.export")).isFalse();
    robot.tab(CONSTRAIN);
    robot.select("marks", "out");
    robot.click("constrain.remove");
    robot.read("dialog.headline", "less work");
  }

  @Test
  void anOfferBecomesAMark() {
    open(Showcase.sample());
    robot.tab(CONSTRAIN);
    robot.select("offers", "Extract date");
    robot.click("constrain.accept");
    robot.read("marks", "Extract date | " + Fact.NEVER_FAILS.meaning());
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

  @Test
  void everyControlStaysInsideTheSmallestWindowDespiteLongNames() {
    open(Showcase.crowd());
    robot.act(() -> dialog.shell.setSize(dialog.shell.getMinimumSize()));
    visitPages(
        () ->
            assertThat(
                    robot.ask(() -> visible().filter(c -> !fits(c)).map(Control::getData).toList()))
                .isEmpty());
  }

  private static boolean fits(Control control) {
    Rectangle own = control.getBounds();
    Rectangle room = control.getParent().getClientArea();
    return control.getData() == null
        || (own.width > 20 && own.height > 10 && own.equals(own.intersection(room)));
  }

  @Test
  void everyButtonHasAKeyOfItsOwn() {
    open(Showcase.small());
    visitPages(
        () -> {
          assertThat(
                  robot.ask(
                      () ->
                          visible()
                              .filter(Button.class::isInstance)
                              .map(OptimizeDialogTest::key)
                              .toList()))
              .doesNotContainNull();
          assertThat(
                  robot.ask(
                      () ->
                          visible().map(OptimizeDialogTest::key).filter(Objects::nonNull).toList()))
              .doesNotHaveDuplicates();
        });
  }

  private static String key(Control control) {
    String text =
        control instanceof Button button
            ? button.getText()
            : control instanceof Label label ? label.getText() : "";
    return Pattern.compile("&(\\w)")
        .matcher(text.toLowerCase())
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse(null);
  }

  @Test
  void leaksNoResource() {
    // The first dialog makes the display create its system font, colours and cursors.
    List<Object> before = resourcesAfterADialog();
    assertThat(resourcesAfterADialog()).hasSameSizeAs(before);
  }

  private List<Object> resourcesAfterADialog() {
    open(Showcase.sample());
    visitPages(() -> robot.act(dialog.shell::update));
    robot.click("dialog.close");
    return robot.ask(
        () ->
            Stream.of(display.getDeviceData().objects)
                .filter(resource -> !((Resource) resource).isDisposed())
                .toList());
  }

  private Stream<Control> visible() {
    return robot.controls().filter(Control::isVisible);
  }

  private void visitPages(Runnable look) {
    for (int page = MEASURE; page <= APPLY; page++) {
      robot.tab(page);
      look.run();
    }
  }
}
