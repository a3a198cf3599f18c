package flowopt.adaptive.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RateWatchTest {
  private final RateWatch watch = new RateWatch(0.05);
  private final SplittableRandom random = new SplittableRandom(1);

  private boolean alarmsWithin(int trials, double rate) {
    for (int i = 0; i < trials; i++) {
      if (watch.changedAfter(random.nextDouble() < rate)) {
        return true;
      }
    }
    return false;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.001, 0.1, 0.5, 1})
  void staysQuietAtASteadyRate(double rate) {
    assertThat(alarmsWithin(500_000, rate)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"0, 1, 8", "0.2, 0.6, 256", "0.5, 0.57, 17000"})
  void noticesALargerChangeSooner(double before, double after, int trials) {
    assertThat(alarmsWithin(50_000, before)).isFalse();
    assertThat(alarmsWithin(trials, after)).isTrue();
  }
}
