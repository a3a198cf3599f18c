package flowopt.rewrite;

import static flowopt.testing.Sketch.assuming;
import static flowopt.testing.Sketch.hops;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.testing.LargeFlows;
import flowopt.testing.Sketch;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
  /** The hops among the steps whose names hold one part's number, with that number taken out. */
  private static List<String> part(Flow flow, int number) {
    return hops(flow).stream()
        .filter(hop -> hop.matches("\\D+" + number + "\\D* > \\D+" + number + "\\D*"))
        .map(hop -> hop.replace(Integer.toString(number), ""))
        .sorted()
        .toList();
  }

  @Test
  void makesTheMovesOfASmallFlowInEachPartOfALargeOne() {
    Flow small = assuming(LargeFlows.branching(45)).plan().best().flow();
    Flow large = Sketch.reread(assuming(LargeFlows.branching(135)).plan().best().flow());

    assertThat(part(small, 1))
        .isNotEqualTo(part(LargeFlows.branching(45), 1))
        .contains("more > aged");
    assertThat(part(large, 1)).isEqualTo(part(small, 1));
    for (int number = 2; number < 8; number++) {
      assertThat(part(large, number)).contains("route > sum", "score > join");
    }
    assertThat(assuming(large).plan().changesFlow()).isFalse();
  }
}
