package flowopt.ordering.exact;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import flowopt.ordering.Limit;
import flowopt.ordering.Numbers;
import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import flowopt.ordering.search.Closure;
import flowopt.ordering.search.Orders;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DominanceTest {
  @Property(tries = 2000, seed = "1")
  void familyPairsKeepTheOptimum(@ForAll Numbers numbers, @ForAll long seed) {
    assertKeepsOptimum(numbers.flow(11, new SplittableRandom(seed)), Dominance::compareFamilies);
  }

  @Property(tries = 2000, seed = "2")
  void bystanderPairsKeepTheOptimum(@ForAll Numbers numbers, @ForAll long seed) {
    assertKeepsOptimum(numbers.flow(11, new SplittableRandom(seed)), Dominance::placeBystanders);
  }

  @Test
  void aTaskGoesBeforeOneThatUnlocksNothingBetter() {
    assertThat(
            narrow(Flows.problem("1/0.5 1/1 1/0.6", "bc"), Dominance::compareFamilies)
                .requires(0, 1))
        .isTrue();
  }

  @Test
  void aPoorTaskMayStillLeadIfItUnlocksAStrongFilter() {
    assertThat(
            narrow(Flows.problem("1/0.9 1/1 1/0.1", "bc"), Dominance::compareFamilies)
                .requires(0, 1))
        .isFalse();
  }

  @Test
  void bystandersShowThatTheFilterHasADearPrerequisiteToo() {
    Problem problem = Flows.problem("1/0.9 1/1 50/1 1/0.1", "bd cd");
    assertThat(narrow(problem, Dominance::placeBystanders).requires(0, 1)).isTrue();
  }

  private static void assertKeepsOptimum(Problem problem, Function<Dominance, Boolean> rule) {
    Problem narrowed =
        Problem.of(
            IntStream.range(0, problem.size()).mapToDouble(problem::cost).toArray(),
            IntStream.range(0, problem.size()).mapToDouble(problem::selectivity).toArray(),
            Precedence.of(List.of(narrow(problem, rule).ancestors)));
    Flows.assertCosts(
        problem,
        Flows.solve("dp", narrowed).order(),
        problem.decimalCostOf(Flows.solve("dp", problem).order()));
  }

  private static Closure narrow(Problem problem, Function<Dominance, Boolean> rule) {
    Closure closure = Closure.within(Orders.identity(problem.size()), problem.precedence());
    Dominance dominance = new Dominance(problem.tasks(), closure, Limit.NONE.start());
    boolean added = true;
    while (added) {
      added = rule.apply(dominance);
    }
    return closure;
  }
}
