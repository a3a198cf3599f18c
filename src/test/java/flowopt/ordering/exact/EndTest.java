package flowopt.ordering.exact;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ordering.Flows;
import flowopt.ordering.Problem;
import flowopt.ordering.search.Closure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndTest {
  @ParameterizedTest
  @CsvSource({
    "FRONT, 1/0.9 1/0.9 1/0.5 1/0.5, ab",
    "BACK,  1/0.9 1/0.9 1/0.5 1/0.5, dc",
    "FRONT, 1/1 1/1 1/0.5 1/0.5,     cd",
    "FRONT, 1/1 1/1 1/2 1/0.5,       ab",
    "BACK,  1/2 1/2 1/1 1/1,         ba"
  })
  void looksPastNeutralTasksOnlyToThoseThatWantTheEnd(End end, String tasks, String expected) {
    Problem problem = Flows.problem(tasks, "ac bc bd");
    int[] block = Flows.order("abcd");
    assertThat(
            Flows.letters(
                end.candidates(
                    block, problem.tasks(), Closure.within(block, problem.precedence()))))
        .isEqualTo(expected);
  }
}
