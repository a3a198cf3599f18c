package flowopt.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CostsTest {
  private final Costs costs = new Costs(1, new CountedFilters(new double[1], 25));

  private void record(int times, long elapsed) {
    for (int i = 0; i < times; i++) {
      costs.record(0, elapsed);
    }
  }

  @Test
  void leavesOutTheTimeOfReadingTheClock() {
    record(1, 125);

    assertThat(costs.of(0)).isEqualTo(100);
  }

  @Test
  void ignoresAPauseAndASlowStart() {
    record(2, 5_000_000);
    record(100, 125);
    record(1, 10_000_000);
    record(40, 125);

    assertThat(costs.of(0)).isEqualTo(100);
  }

  @Test
  void timesTooShortForTheClockCountAsEqual() {
    Costs two = new Costs(2, new CountedFilters(new double[2], 40));
    two.record(0, 38);
    two.record(1, 47);

    assertThat(two.snapshot()).containsExactly(10, 10);
  }

  @Test
  void followsALastingChange() {
    record(200, 125);
    record(200, 1025);

    assertThat(costs.of(0)).isBetween(950.0, 1000.0);
  }
}
