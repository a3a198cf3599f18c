package flowopt.adaptive.auto;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Precedence;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class BatchOrderTest {
  private static final int ROWS = 2000;

  private final long[] costs = {100, 10, 10};
  private long now;

  @Test
  void theOrderFollowsTheData() {
    BatchOrder order = new BatchOrder(Precedence.ofPairs(3), () -> now);

    assertThat(learn(order, List.of(row -> true, row -> row < 1500, row -> false)))
        .containsExactly(1, 0, 2);
    learn(order, List.of(row -> true, row -> false, row -> row < 1500));
    assertThat(learn(order, List.of(row -> true, row -> false, row -> row < 1500)))
        .containsExactly(2, 0, 1);
  }

  @Test
  void aFilterStaysBehindItsGuardAndNeverMeetsWhatThatDrops() {
    BatchOrder order = new BatchOrder(Precedence.ofPairs(3, new int[] {0, 1}), () -> now);
    IntPredicate guarded =
        row -> {
          assertThat(row).isGreaterThanOrEqualTo(500);
          return true;
        };

    assertThat(learn(order, List.of(row -> row < 500, guarded, row -> row % 4 > 0)))
        .containsExactly(2, 0, 1);
  }

  @Test
  void filtersThatCannotMoveAreNotTried() {
    Precedence line = Precedence.ofPairs(3, new int[] {0, 1}, new int[] {1, 2});

    assertThat(learn(new BatchOrder(line, () -> now), List.of())).containsExactly(0, 1, 2);
  }

  private int[] learn(BatchOrder order, List<IntPredicate> drops) {
    return order.learn(
        ROWS,
        (filter, rows) -> {
          now += costs[filter] * rows.length;
          boolean[] dropped = new boolean[rows.length];
          for (int i = 0; i < rows.length; i++) {
            dropped[i] = drops.get(filter).test(rows[i]);
          }
          assertThat(Arrays.stream(rows).distinct()).hasSize(rows.length);
          return dropped;
        });
  }
}
