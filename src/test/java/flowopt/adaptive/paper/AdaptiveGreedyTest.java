package flowopt.adaptive.paper;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Hindsight;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Rig;
import flowopt.adaptive.RowSource;
import flowopt.adaptive.Sampling;
import flowopt.adaptive.Tuning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AdaptiveGreedyTest {
  /**
   * Feeds a drifting stream, and after each profile shows the policy and the rows it should hold.
   */
  private static void feed(
      int size, Tuning tuning, long seed, BiConsumer<AdaptiveGreedy, List<Long>> check) {
    SplittableRandom random = new SplittableRandom(seed);
    Lineup lineup = new Lineup(size);
    Costs costs = new Costs(size, () -> 0);
    double[] nanos = RowSource.costs(size, random);
    for (int filter = 0; filter < size; filter++) {
      costs.record(filter, (long) nanos[filter]);
    }
    AdaptiveGreedy policy = new AdaptiveGreedy(lineup, costs, tuning, random);
    List<Long> dropped = new ArrayList<>();
    for (int phase = 0; phase < 3; phase++) {
      for (long row : new RowSource(size, true, random).rows(60, random)) {
        policy.visit(Sampling.end(lineup.filters, row), filter -> Sampling.drops(row, filter));
        if (row != 0) {
          dropped.add(row);
          check.accept(
              policy, dropped.subList(Math.max(0, dropped.size() - tuning.window), dropped.size()));
        }
      }
    }
  }

  private static long recount(List<Long> window, int[] order, int position, int filter) {
    return window.stream()
        .filter(row -> Sampling.end(order, row) >= position && Sampling.drops(row, filter))
        .count();
  }

  @Property(tries = 40, seed = "1")
  void viewEqualsARecountOfTheWindow(
      @ForAll @IntRange(min = 2, max = 9) int size,
      @ForAll @IntRange(min = 1, max = 40) int window,
      @ForAll long seed) {
    feed(
        size,
        new Tuning(1, window, 0.9),
        seed,
        (policy, rows) -> {
          for (int position = 0; position < size; position++) {
            for (int filter = 0; filter < size; filter++) {
              assertThat((long) policy.view.drops(position, filter))
                  .isEqualTo(recount(rows, policy.lineup.filters, position, filter));
            }
          }
        });
  }

  @Property(tries = 40, seed = "2")
  void restoresTheGreedyInvariantAfterEveryProfile(
      @ForAll @IntRange(min = 2, max = 9) int size,
      @ForAll @DoubleRange(min = 0.5, max = 1) double alpha,
      @ForAll long seed) {
    feed(
        size,
        new Tuning(1, 30, alpha),
        seed,
        (policy, rows) -> {
          int[] order = policy.lineup.filters;
          for (int i = 0; i < size; i++) {
            double holder = recount(rows, order, i, order[i]) / policy.costs.of(order[i]);
            for (int j = i + 1; j < size; j++) {
              double later = recount(rows, order, i, order[j]) / policy.costs.of(order[j]);
              assertThat(holder).isGreaterThanOrEqualTo(alpha * later - 1e-12);
            }
          }
        });
  }

  @Property(tries = 40, seed = "3")
  void isWithinFourTimesTheOptimumOverItsWindow(
      @ForAll @IntRange(min = 2, max = 7) int size, @ForAll long seed) {
    feed(
        size,
        new Tuning(1, 30, 1),
        seed,
        (policy, window) -> {
          long[] rows = window.stream().mapToLong(Long::longValue).toArray();
          double[] costs = policy.costs.snapshot();
          assertThat(Hindsight.cost(policy.lineup.filters, rows, costs))
              .isLessThanOrEqualTo(
                  4 * Hindsight.cost(Hindsight.bestOrder(rows, costs), rows, costs));
        });
  }

  @Test
  void alphaKeepsEqualFiltersFromThrashing() {
    long[] rows = Rig.drawn(30_000, 0, 1, 2, 3);
    long[] reorders =
        Arrays.stream(new double[] {1, 0.8})
            .mapToLong(
                alpha -> {
                  Rig rig = new Rig(Policy.A_GREEDY, new Tuning(1, 500, alpha), 10, 10);
                  rig.run(rows);
                  return rig.pipeline.reorders();
                })
            .toArray();

    assertThat(reorders[1]).isLessThan(reorders[0] / 10);
  }
}
