package flowopt.ordering.exact;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import flowopt.ordering.Limit;
import flowopt.ordering.Numbers;
import flowopt.ordering.Problem;
import flowopt.ordering.search.Closure;
import flowopt.ordering.search.Orders;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FamilyMovesTest {
  private static int[] exhaust(Problem problem) {
    int[] order = Orders.identity(problem.size());
    new FamilyMoves(
            problem.tasks(), Closure.within(order, problem.precedence()), Limit.NONE.start())
        .exhaust(order);
    return order;
  }

  @Test
  void aFilterTakesItsScatteredPrerequisitesAlong() {
    assertThat(Flows.letters(exhaust(Flows.problem("9/1 1/1 9/2 1/1 1/0.1", "be de"))))
        .isEqualTo("bdeac");
  }

  @Property(tries = 300, seed = "1")
  void staysLegalAndNeverCostsMore(@ForAll Numbers numbers, @ForAll long seed) {
    Problem problem = numbers.flow(40, new SplittableRandom(seed));
    int[] order = exhaust(problem);
    assertThat(problem.precedence().allows(order)).isTrue();
    assertThat(problem.tasks().cheaper(Orders.identity(problem.size()), order)).isFalse();
  }
}
