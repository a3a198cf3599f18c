package flowopt.profile;

import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.profile.run.RunResult;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class RealRunTest {
  private final RunResult run = new RunResult();

  private StepProfile of(Flow flow, String step) {
    return RealRun.profile(Analysis.of(flow), run).of(flow.step(step)).orElseThrow();
  }

  @Test
  void rowsAreDealtInTurnOrCopied() {
    run.of("in").rowsWritten = 7;
    Flow dealt = Sketch.flow("in > a; in > b", dummy("a"), dummy("b"));
    Flow copied =
        Sketch.flow("in > a; in > b", copying(csv("in", "id:Integer")), dummy("a"), dummy("b"));
    assertThat(of(dealt, "in").rows().out()).containsExactly(entry("a", 4.0), entry("b", 3.0));
    assertThat(of(copied, "in").rows().out()).containsExactly(entry("a", 7.0), entry("b", 7.0));
  }

  @Test
  void aFiltersTargetsGetWhatItSentThem() {
    run.of("keep").rowsWritten = 10;
    run.of("keep").rowsTo.put("rest", 10L);
    Flow flow =
        Sketch.flow(
            "in > keep > out; keep > rest", filter("keep", "id > 5", "out", "rest"), dummy("rest"));
    assertThat(of(flow, "keep").rows().out())
        .containsExactly(entry("out", 0.0), entry("rest", 10.0));
  }

  @Test
  void timeIsPerMainRowAndNeedsEnoughRows() {
    run.of("in").rowsWritten = 1_000;
    run.of("names").rowsWritten = 50;
    run.of("names").rowCpuNanos = 1_000_000;
    run.of("look").rowCpuNanos = 2_000_000;
    Flow flow = Sketch.flow("in > look > out; names > look");
    assertThat(of(flow, "look").rows().in()).isEqualTo(1_000);
    assertThat(of(flow, "look").times().cpuNanosPerRow()).isEqualTo(2_000);
    assertThat(of(flow, "names").times().sampleRows()).isZero();
  }
}
