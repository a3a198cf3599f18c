package flowopt.optimizer.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  private static final long SHORT = 5_000_000;
  private static final long LONG = 2_000_000_000;

  private final Throttle throttle = new Throttle();

  private List<Integer> watchedOf(int runs, long nanos, boolean hasPlan) {
    List<Integer> watched = new ArrayList<>();
    for (int run = 1; run <= runs; run++) {
      if (throttle.skips("flow")) {
        throttle.ranUnwatched("flow", nanos);
      } else {
        watched.add(run);
        throttle.ranWatched("flow", nanos, hasPlan);
      }
    }
    return watched;
  }

  @Test
  void shortRunsAreWatchedEverMoreRarelyUntilOneIsLong() {
    assertThat(watchedOf(1_200, SHORT, false)).containsExactly(1, 10, 75, 588, 1_101);
    assertThat(throttle.skips("another flow")).isFalse();
    assertThat(watchedOf(3, LONG, false)).containsExactly(2, 3);
  }

  @Test
  void aPlanIsNeverSkipped() {
    assertThat(watchedOf(3, SHORT, true)).containsExactly(1, 2, 3);
  }
}
