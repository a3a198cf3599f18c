package flowopt.ordering.heuristic;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import flowopt.ordering.Numbers;
import flowopt.ordering.Problem;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Each heuristic on a flow worked out on paper, which shows its rule and its blind spot. */
class HeuristicsTest {
  /** A weak filter, and a strong one behind a lookup. The best order is bca. */
  private static final String HIDDEN_FILTER = "1/0.9 1/1 1/0.1";

  @Test
  void swapCannotMoveAPairTogether() {
    assertThat(Flows.solve("swap", HIDDEN_FILTER, "")).isEqualTo("cab");
    assertThat(Flows.solve("swap", HIDDEN_FILTER, "bc")).isEqualTo("abc");
  }

  @Test
  void greedy1DoesNotSeeBehindAPoorTask() {
    assertThat(Flows.solve("greedy1", HIDDEN_FILTER, "bc")).isEqualTo("abc");
  }

  @Test
  void greedy1MayEndWorseThanTheUsersOrder() {
    assertThat(Flows.solve("greedy1", "1/1 1/0.1 1/0.9", "ab")).isEqualTo("cab");
  }

  @Test
  void greedy2DoesNotSeeAheadOfAGoodFilter() {
    assertThat(Flows.solve("greedy2", HIDDEN_FILTER, "bc")).isEqualTo("bca");
    assertThat(Flows.solve("greedy2", "1/0.9 99/1 1/0.1", "bc")).isEqualTo("bca");
  }

  @Test
  void partitionFinishesEachLayerFirst() {
    assertThat(Flows.solve("partition", "9/2 1/1 1/0.5 1/0.1", "bc bd")).isEqualTo("badc");
  }

  @Test
  void ro1FollowsTheBetterParentAndThenPullsTheOtherUp() {
    // Without its pair with b, d looks cheap enough to go before a.
    assertThat(Flows.solve("ro1", "1/0.8 99/1 1/0.9 1/0.1", "bd cd")).isEqualTo("cbda");
  }

  @Test
  void ro2MergesPathsByTheRankOfTheirHeads() {
    assertThat(Flows.solve("ro2", "1/1 1/1 1/0.1 1/0.9 1/1", "ab bc ce ad de")).isEqualTo("adbce");
  }

  @Test
  void ro2TakesGraphsThatAreNotSeriesParallel() {
    assertThat(Flows.solve("ro2", "1/1 1/0.9 1/1 1/0.1", "ac bc bd")).isEqualTo("bdac");
  }

  @Test
  void ro3MendsWhatRo2Merged() {
    assertThat(Flows.solve("ro3", "1/1 1/1 1/0.1 1/0.9 1/1", "ab bc ce ad de")).isEqualTo("abcde");
  }

  @Property(tries = 200, seed = "1")
  void ro3IsNeverWorseThanRo2(@ForAll long seed) {
    Problem problem = Numbers.AS_IN_THE_PAPER.flow(40, new SplittableRandom(seed));
    assertThat(
            problem
                .tasks()
                .cheaper(Flows.solve("ro2", problem).order(), Flows.solve("ro3", problem).order()))
        .isFalse();
  }
}
