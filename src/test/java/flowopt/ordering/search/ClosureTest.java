package flowopt.ordering.search;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import org.junit.jupiter.api.Test;

class ClosureTest {
  @Test
  void addsWhatAPairImplies() {
    Closure closure = Closure.within(Flows.order("abcd"), Flows.precedence(4, "ab cd ad"));
    assertThat(Flows.letters(closure.ownAncestry(1, 3))).isEqualTo("b");
    assertThat(Flows.letters(closure.ownDescent(2, 1))).isEqualTo("cd");
    assertThat(closure.add(1, 2)).isEqualTo(3);
    assertThat(closure.add(0, 2)).isZero();
    assertThat(Flows.letters(Bits.members(closure.descendants[0]))).isEqualTo("bcd");
  }
}
