package flowopt.profile.run;

import static flowopt.profile.run.BusyTime.Doing.WAITING_FOR_STEPS;
import static flowopt.profile.run.BusyTime.Doing.WAITING_OUTSIDE;
import static flowopt.profile.run.BusyTime.Doing.WORKING;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BusyTimeTest {
  private final BusyTime time = new BusyTime(0);

  @Test
  void waitingForACoreOrForAnotherStepDoesNotCount() {
    time.visit(100, 10, 5, false, WORKING);
    time.visit(200, 30, 9, false, WAITING_FOR_STEPS);
    time.finish(300, 35, 12, false);

    assertThat(time.cpuNanos()).isEqualTo(35);
    assertThat(time.wallNanos()).isEqualTo(35);
  }

  @Test
  void lookingForRowsThatDoNotComeIsNoWork() {
    time.visit(100, 10, 5, false, WORKING);
    time.visit(200, 12, 5, false, WAITING_FOR_STEPS);

    assertThat(time.cpuNanos()).isEqualTo(10);
  }

  @Test
  void aSortWorksWhileNoRowMoves() {
    time.visit(100, 10, 5, false, WORKING);
    time.visit(200, 110, 5, false, WORKING);

    assertThat(time.cpuNanos()).isEqualTo(110);
  }

  @Test
  void oneLongWaitForABatchCounts() {
    time.visit(100, 10, 1_000, false, WORKING);
    time.visit(200, 10, 1_000, false, WAITING_OUTSIDE);
    time.finish(250, 10, 1_000, false);

    assertThat(time.wallNanos()).isEqualTo(160);
  }

  @Test
  void aQuerysWaitForItsFirstRowIsSetUp() {
    time.visit(500, 3, 0, true, WAITING_OUTSIDE);
    time.visit(600, 23, 50, false, WORKING);

    assertThat(time.setUpNanos()).isEqualTo(500);
    assertThat(time.wallNanos()).isEqualTo(20);
  }

  @Test
  void noThreadIsBusyForLongerThanItLives() {
    time.visit(100, 90, 5, false, WAITING_OUTSIDE);

    assertThat(time.wallNanos()).isEqualTo(100);
  }
}
