package flowopt.profile.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.profile.StepTimes;
import flowopt.profile.run.RunResult;
import org.junit.jupiter.api.Test;

class PassesTest {
  private static Passes passes(long rows, long... nanosPerRow) {
    Passes passes = new Passes();
    for (long nanos : nanosPerRow) {
      RunResult pass = new RunResult();
      pass.of("s").timedRows = rows;
      pass.of("s").rowCpuNanos = rows * nanos;
      pass.of("s").rowWallNanos = 2 * rows * nanos;
      passes.add(pass);
    }
    return passes;
  }

  @Test
  void theColdAndTheDisturbedPassesDoNotCount() {
    StepTimes times = passes(1000, 460, 99, 300, 101).timesOf("s");

    assertThat(times.cpuNanosPerRow()).isEqualTo(100);
    assertThat(times.wallNanosPerRow()).isEqualTo(200);
    assertThat(times.noise()).isCloseTo(0.014, within(0.001));
  }

  @Test
  void timingsSettleOnlyWhenWarmAndAlike() {
    assertThat(passes(100_000, 180, 101, 100).haveSettled(false)).isTrue();
    assertThat(passes(100_000, 180, 130, 100).haveSettled(false)).isFalse();
    assertThat(passes(100_000, 100, 100).haveSettled(false)).isFalse();
    assertThat(passes(40, 100, 100, 100).haveSettled(false)).isFalse();
  }

  @Test
  void aFlowWithoutRowsSettlesAtOnceAndHasNoRowTimes() {
    Passes passes = passes(0, 1, 1, 1);

    assertThat(passes.haveSettled(false)).isTrue();
    assertThat(passes.timesOf("s").sampleRows()).isZero();
    assertThat(passes.timesOf("s").noise()).isZero();
  }
}
