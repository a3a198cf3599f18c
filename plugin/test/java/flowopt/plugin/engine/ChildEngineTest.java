package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.plugin.engine.RealKettle.lines;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.profile.RunnableFlow;
import flowopt.profile.check.Verifier;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Engine;
import flowopt.profile.engine.Pdi;
import flowopt.profile.measure.Profiler;
import flowopt.profile.run.Failure;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunRequest.Mode;
import flowopt.profile.run.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildEngineTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @TempDir Path folder;

  private static RunnableFlow script(String code) {
    return new RunnableFlow().generate("in", 1).script("s", code).hops("in > s");
  }

  private static RunResult run(Mode mode, RunnableFlow sketch, Duration limit) {
    return ENGINE.run(new RunRequest(mode, sketch.bytes(), "/sketch.ktr"), limit, step -> {});
  }

  private static ChildEngine engineWith(String variable, Object value) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put(variable, value.toString());
    return new ChildEngine(Pdi.require(null), environment);
  }

  private static double rowsOf(Engine engine, Analysis flow, String step) {
    return new Profiler(engine, ONE_PASS)
        .profile(flow)
        .of(flow.flow().step(step))
        .orElseThrow()
        .rows()
        .written();
  }

  @Test
  void theRequestAfterATimeLimitGetsANewChild() {
    assertThat(run(Mode.STAGED, script("var x = 1;"), AMPLE).failure).isNull();
    Failure failure = run(Mode.STAGED, script("while (true) {}"), Duration.ofSeconds(2)).failure;

    assertThat(failure.kind()).isEqualTo(Failure.Kind.TIME_LIMIT);
    assertThat(failure.step()).isEqualTo("s");
    assertThat(run(Mode.LIVE, script("var x = 1;"), AMPLE).failure).isNull();
  }

  @Test
  void aStepThatEndsTheJvmIsAFailureLikeAnyOther() {
    assertThat(run(Mode.STAGED, script("java.lang.System.exit(3);"), AMPLE).failure)
        .hasToString(
            "step 's' ended Kettle's process; run it with Pan to see Kettle's own message");
  }

  @Test
  void whatAStepPrintsOrThrowsStaysInTheChild() {
    RunnableFlow noisy = script("java.lang.System.out.println('zebra'); throw 'zebra';");

    assertThat(run(Mode.LIVE, noisy, AMPLE).failure.toString())
        .startsWith("step 's' failed in its code")
        .doesNotContain("zebra");
  }

  @Test
  void theRunHookIsOffWhateverTheFlowSays() {
    RunnableFlow sketch =
        script("if (getVariable('FLOWOPT_MODE', '') != 'off') throw 'on';")
            .info(
                "<parameters>"
                    + each("parameter", "name=FLOWOPT_MODE, default_value=on")
                    + "</parameters>");

    assertThat(run(Mode.LIVE, sketch, AMPLE).failure).isNull();
  }

  @Test
  void smallRunsLeaveNoHeartbeatThreadBehind() {
    RunnableFlow looking =
        script(
            "if (String(java.lang.Thread.getAllStackTraces().keySet()).indexOf('Heartbeat') >= 0)"
                + " throw 'leak';");

    assertThat(run(Mode.STAGED, looking, AMPLE).failure).isNull();
  }

  @Test
  void loadingAloneRunsNothing() {
    assertThat(run(Mode.LOAD, script("while (true) {}"), AMPLE).failure).isNull();
    assertThat(run(Mode.LOAD, new RunnableFlow().xml("<broken>"), AMPLE).failure.kind())
        .isEqualTo(Failure.Kind.LOAD);
  }

  @Test
  void pathsResolveAsUnderPan() throws IOException {
    Path file = lines(folder.resolve("in.csv"), 3, Integer::toString);
    Path fromPdi = Pdi.require(null).home().toRealPath().relativize(file.toRealPath());
    RunnableFlow sketch =
        new RunnableFlow()
            .csv("beside", "${Internal.Entry.Current.Directory}/in.csv", "id:Integer")
            .csv("relative", fromPdi, "id:Integer");
    Analysis flow = Analysis.of(Flow.read(sketch.saveAs(folder.resolve("f.ktr"))));

    assertThat(rowsOf(ENGINE, flow, "beside")).isEqualTo(3);
    assertThat(rowsOf(ENGINE, flow, "relative")).isEqualTo(3);
  }

  @Test
  void theUsersPropertiesAndConnectionsApplyButNotTheirLogTablesOrSharedSteps() throws IOException {
    Path kettle = Files.createDirectory(folder.resolve(".kettle"));
    Path written = Files.createDirectory(folder.resolve("written"));
    Files.writeString(
        kettle.resolve("kettle.properties"),
        "ROWS=7\nKETTLE_TRANS_LOG_DB=log\nKETTLE_TRANS_LOG_TABLE=runs\n"
            + "KETTLE_STEP_LOG_DB=log\nKETTLE_STEP_LOG_TABLE=steps\n");
    RunnableFlow shared =
        new RunnableFlow()
            .h2("shared", "jdbc:h2:mem:")
            .h2("log", "jdbc:h2:" + written.resolve("log"))
            .write("out", written.resolve("out"));
    Files.writeString(
        kettle.resolve("shared.xml"),
        new String(shared.bytes(), UTF_8).replace("transformation>", "sharedobjects>"));
    Analysis flow =
        new RunnableFlow()
            .generate("in", "${ROWS}")
            .step("q", "TableInput", tags("connection=shared, sql=SELECT 1"))
            .write("out", written.resolve("out"))
            .hops("in > out")
            .analysis();

    try (Engine engine = engineWith("KETTLE_HOME", folder)) {
      assertThat(rowsOf(engine, flow, "in")).isEqualTo(7);
      assertThat(rowsOf(engine, flow, "q")).isEqualTo(1);
      assertThat(new Verifier(engine, ONE_PASS).verify(flow, flow)).hasToString("SAME");
    }
    assertThat(written).isEmptyDirectory();
  }

  @Test
  void aJvmThatDoesNotStartGetsOneLine() {
    try (Engine engine = engineWith("PENTAHO_DI_JAVA_OPTIONS", "-Xmx1x -Dpassword=hunter2")) {
      assertThatThrownBy(
              () -> rowsOf(engine, new RunnableFlow().generate("in", 1).analysis(), "in"))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContaining("Kettle did not start (Invalid maximum heap size")
          .hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void aHangingChildEndsWithItsParentAndTakesItsFolderAlong() throws Exception {
    Process parent =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                HangingParent.class.getName())
            .start();
    ProcessHandle child;
    try {
      assertThat(parent.inputReader().lines().anyMatch("s"::equals)).isTrue();
      child = parent.children().findFirst().orElseThrow();
      assertThat(Arrays.asList(folder.toFile().list())).hasSize(1);
    } finally {
      parent.destroyForcibly();
    }
    // An orphan stays listed until something reaps it, so its folder is the sign that it ended.
    for (int i = 0; i < 600 && folder.toFile().list().length > 0; i++) {
      TimeUnit.MILLISECONDS.sleep(50);
    }
    child.destroyForcibly();

    assertThat(folder).isEmptyDirectory();
  }

  /** Prints each step that is at work, the last of which never ends. */
  static final class HangingParent {
    public static void main(String[] args) {
      RunRequest request = new RunRequest(Mode.LIVE, script("while (true) {}").bytes(), "/f.ktr");
      ENGINE.run(request, AMPLE, at -> System.out.println(at.step));
    }
  }
}
