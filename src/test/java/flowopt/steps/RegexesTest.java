package flowopt.steps;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"[ab]*", "(a|b)?", "(a|b){100}", "(a|b) *", "(?x)(a|b) c", "(a){2}(b){3,4}"})
  void aFewRoundsFitTheStack(String regex) {
    assertThat(Regexes.mayOverflow(regex)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(a|b)+", "(a|b){2,}", "(a|b){0,5000}", "((a|b){99}){99}", "(?ix)(a|b) # all\n*"})
  void manyMayNot(String regex) {
    assertThat(Regexes.mayOverflow(regex)).isTrue();
  }
}
