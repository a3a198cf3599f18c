package flowopt.steps.route;

import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConjunctionTest {
  @ParameterizedTest
  @CsvSource({
    "a = 1 AND b = 2, true, a = 1 | b = 2",
    "a = 1 OR b = 2 AND c = 3, true, a = 1 OR b = 2 | c = 3",
    "a = 1 AND b = 2 OR c = 3, true, a = 1 AND b = 2 OR c = 3",
    "a = 1 AND_NOT b = 2, true, a = 1 | NOT(b = 2)",
    "a = 1 XOR b = 2, true, a = 1 XOR b = 2",
    "a = 1 OR b = 2, false, NOT(a = 1) | NOT(b = 2)",
    "a = 1 OR_NOT b = 2, false, NOT(a = 1) | b = 2",
    "a = 1 AND b = 2 OR c = 3, false, NOT(a = 1 AND b = 2) | NOT(c = 3)"
  })
  void foldsFromLeftToRight(String whole, boolean outcome, String expected) {
    String terms =
        Conjunction.of(filter("f", whole), outcome).orElseThrow().terms().stream()
            .map(term -> condition(Conjunction.filter("term", List.of(term))))
            .collect(Collectors.joining(" | "));

    assertThat(terms).isEqualTo(expected);
  }
}
