package flowopt.ordering.exact;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.ordering.Flows;
import flowopt.ordering.RandomFlows;
import flowopt.ordering.RefusalException;
import org.junit.jupiter.api.Test;

class SubsetDpTest {
  @Test
  void refusesMoreTasksThanItsTableHolds() {
    assertThatThrownBy(() -> Flows.solve("dp", RandomFlows.flow(26, 90, 0, 2, 1)))
        .isInstanceOf(RefusalException.class)
        .hasMessage("dp takes at most 25 tasks, not 26; use exact");
  }
}
