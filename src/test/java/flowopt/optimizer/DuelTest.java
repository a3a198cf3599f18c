package flowopt.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DuelTest {
  private static Duel duel(List<Integer> holder, List<Integer> challenger) {
    var first = holder.iterator();
    var second = challenger.iterator();
    return Duel.of(first::next, second::next, () -> true);
  }

  @Test
  void disregardsColdRunsAndStopsAtAClearWin() {
    Duel duel = duel(List.of(250, 200), List.of(900, 100, 100));

    assertThat(duel.challengerIsFaster()).isTrue();
    assertThat(duel.ratio()).isEqualTo(2);
  }

  @Test
  void wantsASmallGainInEveryRound() {
    assertThat(duel(List.of(110, 112, 111), List.of(100, 100, 101, 99)).challengerIsFaster())
        .isTrue();
    assertThat(duel(List.of(110, 112), List.of(100, 100, 115)).challengerIsFaster()).isFalse();
    assertThat(duel(List.of(102, 102, 102), List.of(100, 100, 100, 100)).challengerIsFaster())
        .isFalse();
  }

  @Test
  void findsALoss() {
    assertThat(duel(List.of(100, 100, 100), List.of(150, 110, 110, 110)).challengerIsSlower())
        .isTrue();
  }
}
