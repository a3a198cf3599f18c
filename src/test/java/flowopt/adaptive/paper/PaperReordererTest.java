package flowopt.adaptive.paper;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.adaptive.Hindsight;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Rig;
import flowopt.adaptive.Tuning;
import java.util.Arrays;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the paper's variants differ from A-Greedy. */
class PaperReordererTest {
  private static double settledCost(Policy policy, long[] rows, double[] costs) {
    Rig rig = new Rig(policy, Rig.EAGER, costs);
    rig.run(rows);
    return Hindsight.cost(rig.pipeline.order(), rows, costs);
  }

  private static double[] equalCosts(int size) {
    double[] costs = new double[size];
    Arrays.fill(costs, 10);
    return costs;
  }

  /** All filters but the last drop the same two rows in three, and the last drops the third. */
  @Property(tries = 15, seed = "1")
  void independentLosesInProportionToTheFiltersThatAgree(
      @ForAll @IntRange(min = 4, max = 32) int size) {
    long last = 1L << (size - 1);
    long[] rows = Rig.drawn(6000, last - 1, last - 1, last);
    double[] costs = equalCosts(size);

    assertThat(settledCost(Policy.A_GREEDY, rows, costs)).isLessThan(14);
    assertThat(settledCost(Policy.INDEPENDENT, rows, costs)).isGreaterThan(3.0 * (size + 2));
  }

  /** Each filter drops a row of its own. The last drops all but those of its neighbour. */
  @Property(tries = 5, seed = "2")
  void localSwapsSticksWhereSweepAndGreedyDoNot(@ForAll @IntRange(min = 8, max = 12) int size) {
    long last = 1L << (size - 1);
    long[] kinds =
        LongStream.range(0, size - 1)
            .map(filter -> 1L << filter | (filter < size - 2 ? last : 0))
            .toArray();
    long[] rows = Rig.drawn(20_000, kinds);
    double[] costs = equalCosts(size);
    for (int filter = 0; filter < size - 2; filter++) {
      // Cheaper than the neighbour, which therefore stays between them and the last.
      costs[filter] = 5;
    }
    double best = Hindsight.cost(Hindsight.bestOrder(rows, costs), rows, costs);

    assertThat(settledCost(Policy.LOCAL_SWAPS, rows, costs)).isGreaterThan(1.5 * best);
    assertThat(settledCost(Policy.A_GREEDY, rows, costs)).isLessThan(1.02 * best);
    assertThat(settledCost(Policy.SWEEP, rows, costs)).isLessThan(1.02 * best);
  }

  @ParameterizedTest
  @CsvSource({"A_GREEDY, 5", "INDEPENDENT, 5", "SWEEP, 1", "LOCAL_SWAPS, 1", "FIXED, 0"})
  void doesOnlyTheExtraWorkThatThePaperGivesIt(Policy policy, int perProfile) {
    Rig rig = new Rig(policy, Rig.EAGER, equalCosts(6));

    rig.run(Rig.drawn(4000, 1, 1));

    assertThat(rig.pipeline.extraTests()).isEqualTo(4000L * perProfile);
  }

  @Test
  void profilesTheGivenShareOfTheDroppedRows() {
    Rig rig = new Rig(Policy.A_GREEDY, Tuning.DEFAULT, 10, 10);

    rig.run(Rig.drawn(400_000, 0, 1));

    assertThat(rig.pipeline.extraTests()).isBetween(1800L, 2200L);
  }
}
