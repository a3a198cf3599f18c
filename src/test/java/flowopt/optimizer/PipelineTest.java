package flowopt.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.accelerator.AcceleratorMark;
import flowopt.ktr.Flow;
import flowopt.profile.Profile;
import flowopt.testing.Measurements;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On a machine without PDI, a request that needs a run cannot be answered. */
class PipelineTest {
  private static final String NO_PDI = "There is no PDI here.";

  private static final Flow FLOW =
      Sketch.flow(
          "in > slow > keep > out",
          Steps.script("slow", "var twice = id * 2;", "twice"),
          Steps.filter("keep", "region = north"));

  private static final Profile PROFILE =
      new Measurements(FLOW)
          .step("in", 0, 1000, 1)
          .step("slow", 1000, 1000, 50)
          .step("keep", 1000, 100, 1)
          .profile();

  private final Optimization stored =
      Sketch.assuming(FLOW).withProfile(PROFILE, CostSource.profile("p.json"));

  private final Pipeline pipeline =
      new Pipeline(
          () -> {
            throw new BadInputException(NO_PDI);
          });

  private void needsARun(Request request) {
    assertThatThrownBy(() -> pipeline.run(request)).hasMessage(NO_PDI);
  }

  @Test
  void aPlanFromAStoredProfileIsCheckedOnlyOnRequest() {
    assertThat(Sketch.hops(pipeline.run(Request.toPlan(stored)).flow()))
        .isEqualTo(Sketch.hops("in > keep > slow > out"));
    needsARun(Request.toPlan(stored).checking(true));
  }

  @Test
  void aMeasuredPlanCannotDeclineItsCheck() {
    Optimization measured = stored.withProfile(PROFILE, CostSource.MEASURED);

    needsARun(Request.toPlan(measured).checking(false));
    needsARun(Request.toUse(measured.plan()).checking(false));
    assertThatThrownBy(() -> Pipeline.withoutRuns(measured))
        .hasMessageContaining("must be checked");
  }

  @Test
  void aTunedPlanCannotDeclineItsCheck() {
    Outcome planned = stored.plan();

    needsARun(Request.toUse(planned.tuned(planned.best(), List.of(), List.of())).checking(false));
  }

  @Test
  void onlyAFlowWithADatabaseStepIsMarkedAndOnlyOnRequest() {
    Request load = Request.toPlan(Sketch.assuming(Showcase.load()));
    Flow marked = pipeline.run(load.accelerating(true)).flow();

    assertThat(AcceleratorMark.isOn(marked)).isTrue();
    assertThat(pipeline.run(load).flow().toBytes()).isEqualTo(Showcase.load().toBytes());
    assertThat(Pipeline.withoutRuns(Sketch.assuming(marked)).flow().toBytes())
        .isEqualTo(marked.toBytes());
    assertThat(AcceleratorMark.isOn(pipeline.run(Request.toPlan(stored).accelerating(true)).flow()))
        .isFalse();
  }

  @Test
  void anUnchangedFlowNeedsNoCheck() {
    Optimization pinned = stored.withMarks(stored.analysis().marks().pin("slow"));

    assertThat(pipeline.run(Request.toPlan(pinned).checking(true)).flow().toBytes())
        .isEqualTo(FLOW.toBytes());
  }
}
