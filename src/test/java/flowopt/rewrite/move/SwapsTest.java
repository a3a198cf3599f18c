package flowopt.rewrite.move;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SwapsTest {
  @Test
  void findsTheSwapThatSpoilsAnOrder() {
    Swaps swaps = new Swaps(new int[] {3, 2, 0, 1});

    int count = swaps.firstBad(order -> positionOf(2, order) < positionOf(0, order));

    assertThat(swaps.pairOf(count)).containsExactly(0, 2);
    assertThat(swaps.orderAfter(count)).containsExactly(3, 2, 0, 1);
  }

  private static int positionOf(int piece, int[] order) {
    return Arrays.stream(order).boxed().toList().indexOf(piece);
  }
}
