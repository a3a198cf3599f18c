package flowopt.profile.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class BusyTimeTest {
  private long wall;
  private long cpu;
  private int cpuReadings;
  private final BusyTime time = new BusyTime(() -> wall, this::readCpu);

  private long readCpu() {
    cpuReadings++;
    return cpu;
  }

  /** One span of work, then a long wait for the next row. */
  private void span(long worked, long stalled) {
    time.resume();
    cpu += worked;
    wall += worked + stalled;
    time.pause();
    cpu += 5_000;
    wall += 1_000_000;
  }

  @Test
  void alternatingSpansAreBothSampledFromFewReadings() {
    for (int row = 0; row < 500_000; row++) {
      span(3_000, 0);
      span(100, 0);
    }
    assertThat(time.cpuNanos()).isCloseTo(500_000 * 3_100L, withinPercentage(5));
    assertThat(time.wallNanos()).isEqualTo(time.cpuNanos());
    assertThat(cpuReadings).isLessThan(5_000);
  }

  /** The first tenth of the rows is slow, and so gets half of the visits. */
  @Test
  void visitsAreWeightedByTheSpansThatTheyStandFor() {
    long lastVisit = 0;
    int reported = 0;
    for (int row = 0; row < 1_000_000; row++) {
      if (time.hasEnough() && row - lastVisit > (row < 100_000 ? 1_000 : 9_000)) {
        lastVisit = row;
        time.visit(row);
      }
      if (!time.hasEnough()) {
        span(row < 100_000 ? 9_000 : 1_000, 0);
        reported++;
      }
    }
    time.finish(1_000_000);
    assertThat(time.cpuNanos()).isCloseTo(1_800_000_000L, withinPercentage(3));
    assertThat(reported).isLessThan(15_000);
  }

  @Test
  void aStepWhoseEveryRowIsSlowHasNoRareEvents() {
    for (int row = 0; row < 10_000; row++) {
      span(20_000_000, 0);
    }
    time.finish(10_000);
    assertThat(time.cpuNanos()).isCloseTo(200_000_000_000L, withinPercentage(1));
  }

  @Test
  void losingTheCoreIsNotWork() {
    for (int row = 0; row < 1_000_000; row++) {
      span(10_000, row % 101 == 0 ? 8_000_000 : 0);
    }
    assertThat(time.wallNanos()).isCloseTo(10_000_000_000L, withinPercentage(1));
  }

  @Test
  void waitingForADatabaseIsBusyTimeButNoCpuTime() {
    for (int row = 0; row < 100_000; row++) {
      span(30_000, 470_000);
    }
    assertThat(time.cpuNanos()).isCloseTo(3_000_000_000L, withinPercentage(1));
    assertThat(time.wallNanos()).isCloseTo(50_000_000_000L, withinPercentage(1));
  }

  @Test
  void aCostlyCallForEachRowStillCountsAsWaiting() {
    for (int row = 0; row < 100; row++) {
      span(400_000, 2_000_000);
    }
    time.finish(100);
    assertThat(time.wallNanos()).isCloseTo(240_000_000L, withinPercentage(1));
  }

  @Test
  void theSpanAfterTheLastRowCountsExactlyOnce() {
    for (int row = 0; row < 100_000; row++) {
      span(0, 0);
    }
    time.resumeTimed();
    cpu += 700_000_000;
    wall += 900_000_000;
    time.pause();
    assertThat(time.wallNanos()).isEqualTo(700_000_000);
  }
}
