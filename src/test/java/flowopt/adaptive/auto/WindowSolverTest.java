package flowopt.adaptive.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.adaptive.Hindsight;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.ProfileWindow;
import flowopt.adaptive.RowSource;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WindowSolverTest {
  private static double bruteForce(int[] order, int from, long[] rows, double[] costs) {
    return from == order.length
        ? Hindsight.cost(order, rows, costs)
        : IntStream.range(from, order.length)
            .mapToDouble(i -> bruteForce(Lineup.moved(order, i, from), from + 1, rows, costs))
            .min()
            .orElseThrow();
  }

  @Property(tries = 60, seed = "1")
  void exactEqualsBruteForce(@ForAll @IntRange(min = 2, max = 6) int size, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] costs = RowSource.costs(size, random);
    long[] rows = new RowSource(size, true, random).rows(40, random);
    WindowSolver solver = Hindsight.solver(rows, costs);

    assertThat(solver.cost(solver.exact()))
        .isCloseTo(bruteForce(Hindsight.greedy(rows, costs), 0, rows, costs), within(1e-6));
  }

  @Property(tries = 60, seed = "2")
  void noSingleMoveBeatsAnImprovedOrder(
      @ForAll @IntRange(min = 2, max = 12) int size, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] costs = RowSource.costs(size, random);
    long[] rows = new RowSource(size, true, random).rows(100, random);
    WindowSolver solver = Hindsight.solver(rows, costs);
    int[] order = solver.improve(Hindsight.greedy(rows, costs));

    for (int from = 0; from < size; from++) {
      for (int to = 0; to < size; to++) {
        assertThat(Hindsight.cost(Lineup.moved(order, from, to), rows, costs))
            .isGreaterThan(0.999 * Hindsight.cost(order, rows, costs));
      }
    }
  }

  @Test
  void improvesOnGreedyWhereTheBestStartIsMadeRedundant() {
    long[] rows = {0b011, 0b011, 0b011, 0b101, 0b101, 0b101, 0b010, 0b010, 0b100, 0b100};
    double[] costs = {10, 10, 10};
    int[] greedy = Hindsight.greedy(rows, costs);

    assertThat(greedy).startsWith(0);
    assertThat(Hindsight.solver(rows, costs).improve(greedy)).endsWith(0);
  }

  @Test
  void calibratedWindowEndsWhereTheCountedRowsDid() {
    ProfileWindow window = new ProfileWindow(4);
    for (long profile : new long[] {1, 1, 1, 2}) {
      window.add(profile);
    }
    int[] order = {0, 1};

    window.calibrate(order, new long[] {2000, 8000, 0});

    assertThat(new WindowSolver(window, new double[] {1, 1}).ends(order))
        .containsExactly(new double[] {0.2, 0.8, 0}, within(0.001));
  }
}
