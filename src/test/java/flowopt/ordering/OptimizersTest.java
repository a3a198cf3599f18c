package flowopt.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import flowopt.BadInputException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every algorithm. */
class OptimizersTest {
  private static final List<String> EXACT = List.of("exact", "backtracking", "dp", "topsort");

  /** Table 1 of Kougka and Gounaris. */
  private static final String TWITTER =
      "1.7/1 4.5/1 5/1 1.9/0.9 6.5/1 19.4/1 2/0.2 173/1 10.3/0.1 10.8/1 11.6/1 2/0.22 1/1";

  private static final String TWITTER_PAIRS =
      "ab ac ae af cd fg el ch eh fh bi hi cj ej fj ck ek dm gm im jm km lm";

  static List<String> all() {
    return Optimizers.names();
  }

  @Test
  void knowsEachAlgorithmByName() {
    assertThat(Optimizers.names())
        .containsExactly(
            "exact",
            "backtracking",
            "dp",
            "topsort",
            "swap",
            "greedy1",
            "greedy2",
            "partition",
            "kbz",
            "ro1",
            "ro2",
            "ro3");
    assertThat(Optimizers.named("RO3").name()).isEqualTo("ro3");
    assertThatThrownBy(() -> Optimizers.named("best"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("'best'", "exact, backtracking", "ro3");
  }

  @Property(tries = 400, seed = "1")
  void everyOrderIsLegalAndPricedRight(@ForAll Numbers numbers, @ForAll long seed) {
    Problem problem = numbers.shuffledFlow(9, new SplittableRandom(seed));
    for (String name : all()) {
      if (!name.equals("kbz")) {
        Solution solution = Flows.solve(name, problem);
        assertThat(problem.precedence().allows(solution.order())).as(name).isTrue();
        assertThat(solution.cost()).isEqualTo(problem.costOf(solution.order()));
        assertThat(solution.proven()).as(name).isEqualTo(EXACT.contains(name));
      }
    }
  }

  @Property(tries = 100, seed = "2")
  void heuristicsAreLegalOnLargerFlows(@ForAll Numbers numbers, @ForAll long seed) {
    Problem problem = numbers.shuffledFlow(80, new SplittableRandom(seed));
    for (String name : List.of("swap", "greedy1", "greedy2", "ro1", "ro2", "ro3")) {
      assertThat(problem.precedence().allows(Flows.solve(name, problem).order())).as(name).isTrue();
    }
  }

  @Property(tries = 800, seed = "3")
  void exactMethodsAgreeWithBruteForce(@ForAll Numbers numbers, @ForAll long seed) {
    Problem problem = numbers.shuffledFlow(7, new SplittableRandom(seed));
    BigDecimal optimum = Flows.bruteForce(problem);
    EXACT.forEach(name -> Flows.assertCosts(problem, Flows.solve(name, problem).order(), optimum));
  }

  @ParameterizedTest
  @CsvSource({"'', 45.9213, 22.7411", "kl, 71.6472, 35.5816"})
  void ordersTheTwitterFlow(String morePairs, double bySwap, double atBest) {
    Problem problem = Flows.problem(TWITTER, TWITTER_PAIRS + " " + morePairs);
    assertThat(problem.costOf(problem.precedence().initialOrder()))
        .isCloseTo(71.6472, within(1e-4));
    assertThat(Flows.solve("swap", problem).cost()).isCloseTo(bySwap, within(1e-4));
    for (String name : EXACT) {
      assertThat(Flows.solve(name, problem).cost()).as(name).isCloseTo(atBest, within(1e-4));
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void tiesKeepTheUsersOrder(String name) {
    assertThat(Flows.solve(name, "5/1 1/1 0/1 3/1", "")).isEqualTo("abcd");
    assertThat(Flows.solve(name, "5/1 1/1 3/1 1/0.5", "")).isEqualTo("dabc");
    assertThat(Flows.solve(name, "9/1 3/0.7 1/0.9 2/0.8", ""))
        .as("equal but for rounding")
        .isEqualTo("bcda");
    assertThat(Flows.solve(name, "1/2 1/1 1/0.5 1/0", "")).as("no rows left").isEqualTo("dabc");
  }

  @ParameterizedTest
  @MethodSource("all")
  void ordersRightWhereProductsOverflowOrVanish(String name) {
    Problem overflowing = Flows.problem("1/1e300 1/1e250 1/1e200 1/1e150", "");
    Flows.assertCosts(overflowing, Flows.solve(name, overflowing).order(), new BigDecimal("1e600"));
    assertThat(Flows.solve(name, "0/1e-300 0/1e-300 2/1 1/0.5", "")).isEqualTo("abdc");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"exact", "backtracking", "dp", "topsort", "swap", "partition", "ro2", "ro3"})
  void returnsALegalOrderWhenThereIsNoTime(String name) {
    Problem problem = RandomFlows.flow(16, 20, 0, 2, 1);
    Solution solution = Optimizers.named(name).solve(problem, Limit.of(Duration.ZERO));
    assertThat(problem.precedence().allows(solution.order())).isTrue();
    assertThat(solution.stopped()).isTrue();
    assertThat(solution.proven()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"exact", "backtracking", "topsort", "partition"})
  @Timeout(60)
  void anInterruptEndsASearchOfYears(String name) throws Exception {
    Problem problem = RandomFlows.flow(1000, 10, 0.99, 1, 1);
    FutureTask<Solution> search =
        new FutureTask<>(
            () -> {
              Solution solution = Flows.solve(name, problem);
              assertThat(Thread.currentThread().isInterrupted()).isTrue();
              return solution;
            });
    Thread thread = new Thread(search);
    thread.setDaemon(true);
    thread.start();
    thread.join(100);
    thread.interrupt();
    assertThat(search.get().stopped()).isTrue();
    assertThat(problem.precedence().allows(search.get().order())).isTrue();
  }
}
