package flowopt.ordering.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.ordering.Flows;
import flowopt.ordering.Limit;
import flowopt.ordering.Numbers;
import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import flowopt.ordering.RandomFlows;
import flowopt.ordering.SetOrdering;
import flowopt.ordering.Solution;
import flowopt.ordering.search.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExactTest {
  @Property(tries = 1500, seed = "1")
  void agreesWithDp(@ForAll Numbers numbers, @ForAll long seed) {
    Problem problem = numbers.shuffledFlow(14, new SplittableRandom(seed));
    Flows.assertCosts(
        problem,
        Flows.solve("exact", problem).order(),
        problem.decimalCostOf(Flows.solve("dp", problem).order()));
  }

  /** Only blocks this large meet every part of the search. */
  @Property(tries = 12, seed = "2")
  void agreesWithSetOrderingOnLongFlows(@ForAll long seed, @ForAll boolean filtersOnly) {
    Problem problem =
        RandomFlows.flow(70, 70, filtersOnly ? 0.95 : 0.9, filtersOnly ? 1 : 1.1, seed);
    int[] best =
        SetOrdering.solve(problem.precedence(), RandomFlows.linearCosts(problem), Integer.MAX_VALUE)
            .orElseThrow()
            .order();
    Flows.assertCosts(problem, Flows.solve("exact", problem).order(), problem.decimalCostOf(best));
  }

  @Test
  void atItsLimitIsNoWorseThanRo3() {
    Problem problem = RandomFlows.flow(600, 40, 0.98, 1.02, 1);
    Solution ro3 = Flows.solve("ro3", problem);
    // Counted in steps, so that a slow machine still finishes ro3.
    Deadline deadline = Limit.NONE.start().orAfter(100_000_000);
    int[] order = new Exact().search(problem, deadline);
    assertThat(deadline.passed()).isTrue();
    assertThat(problem.precedence().allows(order)).isTrue();
    assertThat(problem.costOf(order)).isLessThanOrEqualTo(ro3.cost());
  }

  @Test
  void aFreeFilterIsNotHeldBackByAFreeExpander() {
    assertThat(Flows.solve("exact", "0/10 0/0.01 1/1", "")).isEqualTo("bca");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.03})
  void provesManyLookupsThatFeedAFewFilters(double lostByALookup) {
    SplittableRandom random = new SplittableRandom(1);
    List<int[]> pairs = new ArrayList<>();
    for (int lookup = 0; lookup < 250; lookup++) {
      for (int filter = 250; filter < 256; filter++) {
        if (random.nextBoolean()) {
          pairs.add(new int[] {lookup, filter});
        }
      }
    }
    double[] selectivities =
        IntStream.range(0, 256)
            .mapToDouble(task -> task < 250 ? 1 - lostByALookup * random.nextDouble() : 0.5)
            .toArray();
    Problem problem =
        Problem.of(
            random.doubles(256, 1, 10).toArray(),
            selectivities,
            Precedence.ofPairs(256, pairs.toArray(int[][]::new)));
    Deadline deadline = Limit.NONE.start().orAfter(100_000_000);
    new Exact().search(problem, deadline);
    assertThat(deadline.passed()).isFalse();
  }

  /** Ranks rise, so all is one block, and the search goes as deep as the flow is long. */
  @Test
  void provesALongLadderOnASmallStack() throws Exception {
    int size = 1000;
    int[][] pairs =
        IntStream.range(0, 2 * (size - 3))
            .mapToObj(i -> new int[] {i / 2, i / 2 + 2 + i % 2})
            .toArray(int[][]::new);
    Problem problem =
        Problem.of(
            new SplittableRandom(1).doubles(size, 1, 1.001).toArray(),
            IntStream.range(0, size).mapToDouble(task -> 1 - task * 1e-7).toArray(),
            Precedence.ofPairs(size, pairs));
    FutureTask<Solution> search = new FutureTask<>(() -> Flows.solve("exact", problem));
    new Thread(null, search, "small stack", 400_000).start();
    int[] best =
        SetOrdering.solve(problem.precedence(), RandomFlows.linearCosts(problem), 10 * size)
            .orElseThrow()
            .order();
    assertThat(search.get().proven()).isTrue();
    assertThat(search.get().cost()).isCloseTo(problem.costOf(best), within(1e-7));
  }

  @Test
  void provesTheLongestChain() {
    int size = Problem.MAX_TASKS;
    int[][] pairs =
        IntStream.range(1, size).mapToObj(task -> new int[] {task - 1, task}).toArray(int[][]::new);
    Problem problem =
        RandomFlows.flow(Precedence.ofPairs(size, pairs), 0.999, 1, new SplittableRandom(1));
    assertThat(Flows.solve("exact", problem).proven()).isTrue();
  }
}
