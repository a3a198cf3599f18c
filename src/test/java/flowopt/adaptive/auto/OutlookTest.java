package flowopt.adaptive.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.adaptive.Hindsight;
import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.RowSource;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OutlookTest {
  @Property(tries = 20, seed = "1")
  void predictsTheCostOfAnOrderFromManyProfiles(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] costs = RowSource.costs(6, random);
    long[] rows = new RowSource(6, true, random).rows(5000, random);
    int[] order = {5, 3, 1, 0, 2, 4};
    double cost = Hindsight.cost(order, rows, costs);

    assertThat(Outlook.of(order, Hindsight.window(rows), costs).cost())
        .isCloseTo(cost, within(0.01 * cost));
  }

  @Test
  void putsTheQuickestFirstWhileNothingIsKnown() {
    assertThat(Outlook.greedy(new ProfileWindow(1), new double[] {30, 10, 20}).order)
        .containsExactly(1, 2, 0);
  }

  @Test
  void judgesAFilterOnlyOnTheRowsThatTriedIt() {
    ProfileWindow window = new ProfileWindow(1000);
    for (int i = 0; i < 1000; i++) {
      long byFirst = i % 2;
      boolean bothTried = i < 100;
      window.add(bothTried ? byFirst | 0b10 : byFirst, bothTried ? 0b11 : 0b01, 1);
    }

    assertThat(Outlook.greedy(window, new double[] {10, 10}).order).containsExactly(1, 0);
  }

  @Test
  void aWorseFilterStaysARivalOnlyWhileProfilesAreFew() {
    assertThat(rivalsOfTheFirstAfter(10)).isEqualTo(0b010);
    assertThat(rivalsOfTheFirstAfter(1000)).isZero();
  }

  /** The filters drop 50%, 40% and all of the rows, but the last is ten times as slow. */
  private static long rivalsOfTheFirstAfter(int profiles) {
    ProfileWindow window = new ProfileWindow(profiles);
    for (int i = 0; i < profiles; i++) {
      window.add(0b100 | (i % 5 < 2 ? 0b010 : 0) | i % 2);
    }
    return Outlook.greedy(window, new double[] {10, 10, 100}).rivals[0];
  }
}
