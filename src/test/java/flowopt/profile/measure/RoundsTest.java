package flowopt.profile.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundsTest {
  private final Random random = new Random(1);

  private DoubleSupplier taking(double time, double noise) {
    return () -> 1e9 * time * Math.exp(noise * random.nextGaussian());
  }

  private long winsIn1000(double gain, double noise) {
    return IntStream.range(0, 1000)
        .filter(race -> Rounds.run(taking(gain, noise), taking(1, noise), () -> true).isFaster())
        .count();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.02, 0.1, 0.3})
  void anEqualPlanSeldomWinsWhateverTheNoise(double noise) {
    assertThat(winsIn1000(1, noise)).isLessThan(40);
  }

  @Test
  void aGainWellBeyondTheNoiseIsFound() {
    assertThat(winsIn1000(1.2, 0.03)).isGreaterThan(950);
    assertThat(winsIn1000(1.5, 0.1)).isGreaterThan(950);
  }

  @Test
  void winningEveryRoundIsNotEnough() {
    assertThat(new Rounds(List.of(1.04, 1.04, 1.05)).isFaster()).isFalse();
    assertThat(new Rounds(List.of(1.1, 2.9, 1.5)).isFaster()).isFalse();
    assertThat(new Rounds(List.of(1.6, 1.7, 1.65)).isFaster()).isTrue();
  }

  @Test
  void oneRoundShowsNothing() {
    assertThat(new Rounds(List.of(10.0)).isFaster()).isFalse();
    assertThat(new Rounds(List.of(0.1)).isSlower()).isFalse();
    assertThat(new Rounds(List.of(0.5, 0.5)).isSlower()).isTrue();
  }

  @Test
  void aMachineThatKeepsGettingFasterFavoursNeither() {
    double[] time = {1e9};
    DoubleSupplier either = () -> time[0] /= 1.2;

    assertThat(Rounds.run(either, either, () -> true).isFaster()).isFalse();
  }

  @Test
  void itEndsOnceTheResultIsClearOrTimeIsUp() {
    assertThat(Rounds.run(taking(2, 0), taking(1, 0), () -> true).count()).isEqualTo(2);
    assertThat(Rounds.run(taking(1, 0), taking(1, 0), () -> true).count()).isEqualTo(3);
    assertThat(Rounds.run(taking(1.1, 0), taking(1, 0), () -> false).count()).isEqualTo(2);
  }
}
