package flowopt.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemTest {
  @Test
  void pricesEachTaskByTheRowsThatReachIt() {
    assertThat(Flows.problem("2/0.5 4/3 10/1", "").costOf(Flows.order("abc"))).isEqualTo(19);
  }

  @Test
  void rowsMayVanishAndComeBack() {
    Problem problem = Flows.problem("0/1e-300 0/1e-300 0/1e300 0/1e300 7/1", "");
    assertThat(problem.costOf(Flows.order("abcde"))).isEqualTo(7);
    assertThat(problem.costOf(Flows.order("cdabe"))).isEqualTo(7);
    assertThat(problem.costOf(Flows.order("cdeab"))).isInfinite();
    assertThat(problem.decimalCostOf(Flows.order("cdeab"))).isEqualByComparingTo("7e600");
  }

  @Test
  void negativeZeroIsZero() {
    assertThat(Flows.solve("greedy1", "1/0.5 -0.0/0.5", "")).isEqualTo("ba");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1/1", "1/-1", "NaN/1", "1/Infinity"})
  void takesOnlyFiniteAmounts(String task) {
    assertThatThrownBy(() -> Flows.problem(task, "")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void refusesTooManyTasks() {
    assertThatThrownBy(() -> Flows.problem("1/1 ".repeat(Problem.MAX_TASKS + 1), ""))
        .isInstanceOf(RefusalException.class)
        .hasMessageContaining("limit of 2000");
  }
}
