package flowopt.ordering.search;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import flowopt.ordering.Limit;
import org.junit.jupiter.api.Test;

class TiesTest {
  private static String settle(String order, String tasks, String pairs) {
    return Flows.letters(
        Ties.settle(Flows.problem(tasks, pairs), Flows.order(order), Limit.NONE.start()));
  }

  @Test
  void putsTiedRunsBackAndLeavesRealGains() {
    assertThat(settle("debca", "9/1 1/1 1/0.5 1/1 1/0.5", "bc de")).isEqualTo("bcdea");
  }

  @Test
  void leavesADearerOrderAsItIs() {
    assertThat(settle("ba", "1/0.5 1/1", "")).isEqualTo("ba");
  }

  @Test
  void restoresWhatIsLegalWhereNoRowsAreLeft() {
    assertThat(settle("dcba", "1/2 1/1 1/0.5 1/0", "ca")).isEqualTo("dbca");
  }
}
