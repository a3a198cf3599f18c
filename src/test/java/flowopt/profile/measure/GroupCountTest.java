package flowopt.profile.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class GroupCountTest {
  private final Random random = new Random(1);

  /** Predicts a million rows from the first 1,000, 10,000 and 100,000. */
  private static void assertPredicts(IntUnaryOperator keyOfRow, double percent) {
    BitSet keys = new BitSet();
    TreeMap<Long, Long> samples = new TreeMap<>();
    for (int row = 1; row <= 1_000_000; row++) {
      keys.set(keyOfRow.applyAsInt(row));
      if (row == 1_000 || row == 10_000 || row == 100_000) {
        samples.put((long) row, (long) keys.cardinality());
      }
    }
    assertThat(GroupCount.at(1_000_000, samples))
        .isCloseTo(keys.cardinality(), withinPercentage(percent));
  }

  @Test
  void keysDrawnFromAFixedSetLevelOff() {
    assertPredicts(row -> random.nextInt(100_000), 5);
  }

  @Test
  void aFewKeysStayAFew() {
    assertPredicts(row -> random.nextInt(7), 0.001);
  }

  @Test
  void rowsThatComeInGroupsKeepTheirRatio() {
    assertPredicts(row -> (row - 1) / 4, 1);
  }

  @Test
  void skewedKeysKeepGrowing() {
    assertPredicts(row -> (int) Math.min(1e8, Math.pow(1 - random.nextDouble(), -2)), 15);
  }

  @Test
  void oneSampleGivesOnlyARatio() {
    assertThat(GroupCount.at(1000, new TreeMap<>(Map.of(100L, 40L)))).isEqualTo(400);
  }
}
