package flowopt.profile.cost;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.sort;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.profile.JointCounts;
import flowopt.profile.Profile;
import flowopt.testing.Measurements;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForecastTest {
  private static final double CROSSING = StepCosts.crossingNanos();
  private static final Step KEEP = filter("keep", "region = north");

  /** The forecast for one flow, from the profile of another order of its steps. */
  private static Forecast forecast(Flow flow, Flow measured, Profile profile) {
    return new Forecast(Analysis.of(flow), Costs.of(Analysis.of(measured), profile));
  }

  @Test
  void reproducesTheMeasuredRun() {
    Flow flow = flow("in > keep > end", filter("keep", "region = north AND id > 5"), dummy("end"));
    Profile profile =
        new Measurements(flow)
            .step("in", 0, 1000, 2)
            .step("keep", 1000, 300, 1)
            .step("end", 300, 0, 10)
            .profile();

    Forecast forecast = forecast(flow, flow, profile);

    assertThat(forecast.rowsOut(flow.step("keep"))).isCloseTo(300, withinPercentage(1e-6));
    assertThat(forecast.work()).isCloseTo(6e6 + 1300 * CROSSING, withinPercentage(1e-6));
  }

  @Test
  void pricesASortAsNLogN() {
    Flow before = flow("in > sort > keep > out", sort("sort", "id"), KEEP);
    Flow after = flow("in > keep > sort > out", sort("sort", "id"), KEEP);
    Profile profile =
        new Measurements(before)
            .step("in", 0, 1e6, 1)
            .step("sort", 1e6, 1e6, 4)
            .step("keep", 1e6, 1e3, 1)
            .profile();

    assertThat(forecast(after, before, profile).ownWork(after.step("sort")))
        .isCloseTo(1e3 * 2e3, withinPercentage(0.1));
  }

  @Test
  void usesJointCountsForFiltersThatOverlap() {
    Step other = filter("other", "id > 5");
    Flow before = flow("in > keep > other > out", KEEP, other);
    Flow after = flow("in > other > keep > out", KEEP, other);
    // Every row that passes "keep" passes "other", which alone passes half.
    JointCounts counts =
        new JointCounts(List.of("keep#1", "other#1"), Map.of(0L, 500L, 2L, 400L, 3L, 100L));
    Profile profile =
        new Measurements(before)
            .step("in", 0, 1000, 1)
            .step("keep", 1000, 100, 1)
            .step("other", 100, 100, 1)
            .profile()
            .withJointCounts(List.of(counts));

    Forecast forecast = forecast(after, before, profile);

    assertThat(forecast.rowsOut(after.step("other"))).isEqualTo(500);
    assertThat(forecast.rowsOut(after.step("keep"))).isEqualTo(100);
  }

  @Test
  void shrinksAJoinWithItsInput() {
    Step[] steps = {
      csv("people", "customer:String"),
      sort("a", "customer"),
      sort("b", "customer"),
      join("join", "INNER", "a", "b", "customer"),
      KEEP
    };
    Flow before = flow("in > a > join > keep > out; people > b > join", steps);
    Flow after = flow("in > keep > a > join > out; people > b > join", steps);
    Profile profile =
        new Measurements(before)
            .step("in", 0, 1000, 1)
            .step("people", 0, 50, 1)
            .step("a", 1000, 1000, 1)
            .step("b", 50, 50, 1)
            .step("join", 1050, 800, 1)
            .step("keep", 800, 200, 1)
            .profile();

    assertThat(forecast(after, before, profile).rowsOut(after.step("join")))
        .isCloseTo(200, withinPercentage(1e-6));
  }

  @Test
  void cutsTheWallTimeIntoPhasesAtASort() {
    Flow flow = flow("in > sort > end", sort("sort", "id"), dummy("end"));
    Profile profile =
        new Measurements(flow)
            .step("in", 0, 1000, 5)
            .step("sort", 1000, 1000, 2)
            .step("end", 1000, 0, 3)
            .profile();

    Forecast forecast = forecast(flow, flow, profile);

    assertThat(forecast.wall(1)).isCloseTo(10e6 + 2000 * CROSSING, withinPercentage(1e-6));
    assertThat(forecast.wall(8)).isCloseTo(5e6 + 3e6 + 1000 * CROSSING, withinPercentage(1e-6));
  }
}
