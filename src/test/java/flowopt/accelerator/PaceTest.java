package flowopt.accelerator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PaceTest {
  private static final long MILLISECOND = 1_000_000;

  @Test
  void requestsThatNeverPayCostLittle() {
    Pace pace = new Pace();
    long wasted = 0;
    long stock = 0;
    for (int row = 0; row < 100_000; row++) {
      if (pace.allowsRequest()) {
        pace.spent(20 * MILLISECOND);
        wasted += 20 * MILLISECOND;
      }
      pace.ranAsStock(MILLISECOND);
      stock += MILLISECOND;
    }
    assertThat((double) wasted / stock).isBetween(0.01, 0.025);
  }

  @Test
  void theWindowGrowsWhileItIsUsedAndShrinksWhenItIsNot() {
    Pace pace = new Pace();
    for (int i = 0; i < 10; i++) {
      pace.ended(pace.window(), pace.window());
    }
    assertThat(pace.window()).isEqualTo(1024);
    for (int i = 0; i < 10; i++) {
      pace.ended(pace.window(), 1);
    }
    assertThat(pace.window()).isEqualTo(8);
  }

  @Test
  void aWayThatKeepsLosingIsTriedEverMoreRarely() {
    Choice choice = new Choice();
    choice.steadyTook(10);
    int trials = 0;
    for (int turn = 0; turn < 1000; turn++) {
      if (choice.triesFaster()) {
        trials++;
        choice.fasterTook(100, 0);
      }
    }
    assertThat(trials).isBetween(2, 10);
    choice.fasterTook(5, 0);
    assertThat(choice.triesFaster()).isTrue();
  }
}
