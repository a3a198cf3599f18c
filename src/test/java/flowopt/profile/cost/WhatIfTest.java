package flowopt.profile.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import flowopt.testing.Showcase;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class WhatIfTest {
  private static final OptionalDouble AS_IT_IS = OptionalDouble.empty();

  private final Flow flow = Showcase.small();
  private final Optimization estimated = Optimization.of(Analysis.of(flow));

  private static WhatIf passing(double share) {
    return new WhatIf("keep", AS_IT_IS, OptionalDouble.of(share));
  }

  private static StepProfile counted(double in, double out) {
    return new StepProfile(
        new StepRows(in, out, Map.of(), List.of(), Basis.EXACT),
        new StepTimes(1000, 100, 100, 0, 0),
        List.of());
  }

  @Test
  void theForecastShowsExactlyTheFiguresGiven() {
    WhatIf both = new WhatIf("keep", OptionalDouble.of(7000), OptionalDouble.of(0.25));
    Forecast forecast = estimated.withWhatIf(both).original().forecast();
    assertThat(forecast.rowsOut(flow.step("keep"))).isCloseTo(25_000, within(1e-6));
    assertThat(forecast.work(flow.step("keep"))).isCloseTo(7e8, within(1e-3));
  }

  @Test
  void aFilterThatPassesEverythingIsNotWorthMoving() {
    Optimization supposed = estimated.withWhatIf(passing(1));
    assertThat(supposed.plan().changesFlow()).isFalse();
    assertThat(supposed.withWhatIf(new WhatIf("KEEP", AS_IT_IS, AS_IT_IS)).plan().changesFlow())
        .isTrue();
  }

  @Test
  void theFiguresFollowAStepThatMoves() {
    Forecast after = estimated.withWhatIf(passing(0.3)).plan().best().forecast();
    assertThat(after.input(flow.step("look")).rows()).isCloseTo(30_000, within(1e-6));
  }

  @Test
  void aSupposedSelectivityNeverBoundsTheRowsThatASortCouldGet() {
    Profile profile =
        Profile.EMPTY
            .with(flow.step("in"), counted(0, 1000))
            .with(flow.step("keep"), counted(1000, 500));
    Optimization measured = estimated.withProfile(profile, CostSource.MEASURED);
    assertThat(measured.original().forecast().rowsAtMost(flow.step("out"))).isEqualTo(500);
    assertThat(
            measured.withWhatIf(passing(0.01)).original().forecast().rowsAtMost(flow.step("out")))
        .isEqualTo(1000);
  }

  @Test
  void refusesFiguresThatMeanNothing() {
    for (double share : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThatThrownBy(() -> passing(share)).isInstanceOf(BadInputException.class);
    }
  }
}
