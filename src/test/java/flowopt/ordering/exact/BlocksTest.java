package flowopt.ordering.exact;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import flowopt.ordering.Limit;
import flowopt.ordering.Numbers;
import flowopt.ordering.Problem;
import flowopt.ordering.search.Deadline;
import flowopt.ordering.search.Orders;
import flowopt.ordering.search.Tasks;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BlocksTest {
  @Test
  void mergesNeighboursWhileTheLeftRanksLower() {
    Tasks tasks = Flows.problem("1/0.5 1/1 1/0.9 1/0.1 1/1 1/1 1/4 1/0.5", "").tasks();
    int[] order = Flows.order("abcdefgh");
    Blocks blocks = new Blocks(tasks, order);
    assertThat(
            IntStream.range(0, blocks.count()).mapToObj(i -> Flows.letters(blocks.block(i, order))))
        .containsExactly("a", "bcd", "e", "f", "gh");
    assertThat(blocks.highestRank()).isEqualTo(0.5);
    assertThat(blocks.lowestRank()).isEqualTo(-0.2);
  }

  /** The theorem alone, with each block solved by trying all its orders. */
  @Property(tries = 2000, seed = "1")
  void optimalBlocksMakeAnOptimalOrderOnBothSidesOfOne(@ForAll long seed) {
    Problem problem = Numbers.AS_IN_THE_PAPER.flow(9, new SplittableRandom(seed));
    Deadline deadline = Limit.NONE.start();
    int[] order = Orders.identity(problem.size());
    Blocks.optimize(
        problem.tasks(),
        order,
        block -> TopSort.cheapestOrderOf(block, problem, deadline),
        deadline);
    Flows.assertCosts(problem, order, problem.decimalCostOf(Flows.solve("dp", problem).order()));
  }
}
