package flowopt.cli;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProfileTableTest {
  private static StepProfile timed(double in, double cpuNanos, double wallNanos) {
    return new StepProfile(
        new StepRows(in, 1_000, Map.of("next", 1_000.0), List.of(), Basis.EXACT),
        new StepTimes(1_000, cpuNanos, wallNanos, 0, 0),
        List.of(),
        null);
  }

  @Test
  void theTableAndTheSentenceGiveTheBottleneckOneShare() {
    Flow flow = flow("in > keep > out", filter("keep", "region = north"));
    // A wall time this close to the CPU time is jitter, which the bottleneck does not count.
    Profile profile =
        Profile.EMPTY
            .with(flow.step("in"), timed(0, 100_000, 140_000))
            .with(flow.step("keep"), timed(1_000, 300_000, 300_000));
    StringWriter out = new StringWriter();

    new ProfileTable(Analysis.of(flow), profile).print(new PrintWriter(out), Map.of());

    assertThat(out.toString())
        .containsPattern("\\nin .* 25%")
        .containsPattern("\\nkeep .* 75%")
        .contains("'keep', with 75%");
  }
}
