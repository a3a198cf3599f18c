package flowopt.ordering.heuristic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.ordering.Flows;
import flowopt.ordering.Numbers;
import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import flowopt.ordering.RefusalException;
import flowopt.ordering.Solution;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KbzTest {
  @Property(tries = 800, seed = "1")
  void isOptimalOnForests(@ForAll Numbers numbers, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int size = random.nextInt(1, 13);
    int[][] pairs =
        IntStream.range(1, size)
            .filter(task -> random.nextInt(4) > 0)
            .mapToObj(task -> new int[] {random.nextInt(task), task})
            .toArray(int[][]::new);
    Problem problem = numbers.on(Flows.shuffled(Precedence.ofPairs(size, pairs), random), random);
    Solution solution = Flows.solve("kbz", problem);
    assertThat(solution.proven()).isTrue();
    Flows.assertCosts(
        problem, solution.order(), problem.decimalCostOf(Flows.solve("dp", problem).order()));
  }

  @Test
  void anImpliedPairLeavesAForestAForest() {
    assertThat(Flows.solve("kbz", "1/0.9 1/1 1/1 1/0.1", "bc cd bd")).isEqualTo("bcda");
  }

  @Test
  void refusesAJoinAndNamesIt() {
    assertThatThrownBy(() -> Flows.solve("kbz", "1/1 1/1 1/1", "ac bc"))
        .isInstanceOfSatisfying(
            RefusalException.class,
            e ->
                assertThat(e.describe(task -> Flows.letters(new int[] {task})))
                    .isEqualTo(
                        "kbz orders only forests, but c must follow both a and b; use exact or ro3"));
  }
}
