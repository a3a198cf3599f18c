package flowopt.profile.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleSizesTest {
  @ParameterizedTest
  @CsvSource({
    "1000, 10, 10000",
    "1000, 2000, 3000",
    "1000, 5000, 1000",
    "30000, 2000, 100000",
    "100000, 1, 100000"
  })
  void aSampleGrowsAsFarAsItCanAfford(long size, long millis, long next) {
    assertThat(SampleSizes.next(size, Duration.ofMillis(millis).toNanos())).isEqualTo(next);
  }
}
