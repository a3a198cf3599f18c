package flowopt.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SetOrderingTest {
  private static String solve(int size, String pairs, SetCosts costs) {
    return Flows.letters(
        SetOrdering.solve(Flows.precedence(size, pairs), costs, 100).orElseThrow().order());
  }

  @Property(tries = 200, seed = "1")
  void agreesWithBruteForceOnLinearCosts(@ForAll long seed) {
    Problem problem = Numbers.AS_IN_THE_PAPER.shuffledFlow(7, new SplittableRandom(seed));
    Solution solution =
        SetOrdering.solve(problem.precedence(), RandomFlows.linearCosts(problem), 128)
            .orElseThrow();
    Flows.assertCosts(problem, solution.order(), Flows.bruteForce(problem));
    assertThat(solution.cost()).isCloseTo(problem.costOf(solution.order()), within(1e-9));
  }

  @Test
  void followsCostsThatDependOnTheSetDone() {
    assertThat(solve(3, "", (done, next) -> next == 0 && done.get(2) && !done.get(1) ? 1 : 5))
        .isEqualTo("cab");
  }

  @Test
  void tiesWithinRoundingKeepTheUsersOrder() {
    assertThat(solve(4, "ca", (done, next) -> 0.1 * (next + 1))).isEqualTo("bcad");
  }

  @Test
  void avoidsInfiniteCosts() {
    assertThat(
            solve(
                2, "", (done, next) -> next == 0 && done.isEmpty() ? Double.POSITIVE_INFINITY : 1))
        .isEqualTo("ba");
  }

  @Test
  void givesUpBeyondItsBoundWithoutAskingForACost() {
    SetCosts unpriced = (done, next) -> Double.NaN;
    assertThat(SetOrdering.solve(Flows.precedence(3, ""), unpriced, 7)).isEmpty();
    assertThat(SetOrdering.solve(Flows.precedence(256, ""), unpriced, 3000)).isEmpty();
    assertThatThrownBy(() -> SetOrdering.solve(Flows.precedence(3, ""), unpriced, 8))
        .hasMessageContaining("costs NaN");
  }
}
