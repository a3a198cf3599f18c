package flowopt.ordering.search;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ScaleTest {
  @Test
  void usesLogarithmsOnlyWhereSomeOrderLeavesTheRangeOfDoubles() {
    assertThat(Flows.problem("0/0 1e9/1e-100 1e-9/1e100", "").tasks().scale).isEqualTo(Scale.PLAIN);
    assertThat(Flows.problem("1/1e200 1/1e200", "").tasks().scale).isEqualTo(Scale.LOGARITHMIC);
    assertThat(Flows.problem("1e-200/1 1e200/1", "").tasks().scale).isEqualTo(Scale.LOGARITHMIC);
  }

  @Test
  void bothScalesSortRanksAlike() {
    double[][] rising = {
      {0, 2}, {0.1, 9}, {1, 2}, {50, 2}, {0, 1}, {50, 0.5}, {1, 0.5}, {1, 0}, {0.01, 0.5}, {0, 0.5}
    };
    for (Scale scale : Scale.values()) {
      assertThat(
              Arrays.stream(rising)
                  .mapToDouble(task -> scale.rank(scale.encode(task[0]), scale.encode(task[1])))
                  .toArray())
          .isSorted()
          .doesNotHaveDuplicates();
    }
  }
}
