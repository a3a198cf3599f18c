package flowopt.profile.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.ktr.Flow;
import flowopt.profile.RunnableFlow;
import flowopt.profile.measure.Profiler;
import flowopt.profile.run.RunRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HarmlessFlowTest {
  private static RunRequest request(
      RunnableFlow sketch, Map<String, Long> limits, String... allowed) {
    RunSettings settings = RunSettings.DEFAULT.withAllowedSteps(List.of(allowed));
    return new HarmlessFlow(sketch.analysis(), settings).request(RunRequest.Mode.LIVE, limits);
  }

  private static Flow harmless(RunnableFlow sketch, String... allowed) {
    return Flow.parse("harmless", request(sketch, Map.of(), allowed).ktr);
  }

  private static RunnableFlow source() {
    return new RunnableFlow().grid("in", "id:Integer", "1");
  }

  @Test
  void aTargetBecomesADummyWithNoneOfItsSettings() {
    RunRequest request = request(source().write("out", "/secret/place").hops("in > out"), Map.of());

    assertThat(Flow.parse("harmless", request.ktr).step("out").type()).isEqualTo("Dummy");
    assertThat(new String(request.ktr, UTF_8)).doesNotContain("secret");
  }

  @Test
  void rowsGoOnThroughATargetThatPassesThemUnchanged() {
    Flow flow = harmless(source().write("out", "f").filter("f", "id < 5").hops("in > out > f"));

    assertThat(flow.hops()).hasToString("[in > out, out > f]");
    assertThat(flow.step("f").type()).isEqualTo("FilterRows");
  }

  @Test
  void nothingRunsBeyondAnUnknownStep() {
    Flow flow =
        harmless(source().step("x", "Mystery", "").filter("f", "id < 5").hops("in > x > f"));

    assertThat(flow.hops()).hasToString("[in > x]");
    assertThat(flow.step("f").type()).isEqualTo("Dummy");
    assertThat(flow.step("f").xml().flag("GUI/draw")).isFalse();
  }

  @Test
  void aStepThatLacksOneOfItsInputsOnlyTakesTheOthers() {
    Flow flow =
        harmless(
            source()
                .step("x", "Mystery", "")
                .lookup("l", "x", "id", "id")
                .write("out", "f")
                .hops("in > l > out", "x > l"));

    assertThat(flow.hops()).hasToString("[in > l]");
    assertThat(flow.step("l").type()).isEqualTo("Dummy");
  }

  @Test
  void aStepOnDisabledHopsDoesNotStartWhenThoseAreDropped() {
    Flow flow = harmless(source().generate("off", 5).disabledHop("off", "in"));

    assertThat(flow.steps()).allMatch(step -> step.is("Dummy") && !step.xml().flag("GUI/draw"));
  }

  @Test
  void anEarlierStepOfTheSameNameIsDropped() {
    Flow flow = harmless(new RunnableFlow().write("in", "f").grid("IN", "id:Integer", "1"));

    assertThat(flow.xml().all("step")).extracting(xml -> xml.text("type")).containsOnly("DataGrid");
  }

  @Test
  void onlyStepsThatRunKeepTheirErrorHops() {
    RunnableFlow sketch =
        source().step("x", "Mystery", "").write("bad", "f").hops("in > x").errorHop("x", "bad");

    assertThat(harmless(sketch).errorHandlers()).isEmpty();
    assertThat(harmless(sketch, "X").errorHandlers()).hasSize(1);
    assertThat(harmless(sketch, "X").step("x").type()).isEqualTo("Mystery");
  }

  @Test
  void everyStepThatIsNotRunHasAReason() {
    RunnableFlow sketch =
        source()
            .step("x", "Mystery", "")
            .filter("f", "id < 5")
            .write("out", "f")
            .generate("off", 1)
            .hops("in > x > f > out")
            .disabledHop("off", "out");

    assertThat(Profiler.notRun(sketch.analysis(), RunSettings.DEFAULT).entrySet())
        .map(Object::toString)
        .containsExactly(
            "'x'=flowopt does not know the step type 'Mystery'",
            "'f'=it depends on a step that is not run",
            "'out'=it writes a file",
            "'off'=no enabled hop connects it");
  }

  @Test
  void aMappingCannotBeAllowed() {
    assertThatThrownBy(() -> harmless(source().step("m", "Mapping", "").hops("in > m"), "m"))
        .hasMessageContaining("'m' is a mapping");
  }

  @Test
  void aSortSpillsIntoThePrivateFolder() {
    Flow flow = harmless(source().sort("s", "id", "Y").hops("in > s"));

    assertThat(flow.step("s").xml().text("directory")).isEqualTo("${FLOWOPT_SCRATCH}");
  }

  @Test
  void aQueryFetchesOneRowMoreThanTheSampleUnlessItsOwnLimitIsLower() {
    Map.of("0", "101", "5000", "101", "7", "7", "${N}", "${N}")
        .forEach(
            (own, expected) -> {
              String settings = "<sql>SELECT 1</sql><limit>" + own + "</limit>";
              RunRequest request =
                  request(new RunnableFlow().step("q", "TableInput", settings), Map.of("q", 100L));

              assertThat(Flow.parse("harmless", request.ktr).step("q").xml().text("limit"))
                  .isEqualTo(expected);
            });
  }
}
