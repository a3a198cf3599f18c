package flowopt.steps.route;

import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwitchCaseTest {
  private static StepFacts route(String shape, String settings, String... cases) {
    String xml = tags("fieldname=a, " + settings) + "<cases>" + each("case", cases) + "</cases>";
    return Described.step("SwitchCase", xml)
        .input("in", "a:" + shape)
        .neighbour("x")
        .neighbour("y")
        .facts();
  }

  @Test
  void routesEveryRowIfItHasADefault() {
    var facts =
        route("String", "case_value_type=String, default_target_step=y", "value=1, target_step=x");

    assertThat(facts.links()).extracting(Link::stepKey).containsExactly("x", "y");
    assertThat(facts.drops()).isFalse();
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts.respectsEquality()).isTrue();
    assertThat(route("String", "case_value_type=String", "target_step=x").drops()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "String, 1, 01, false",
    "String, 1, 1, true",
    "Integer, 1, 01, true",
    "Date, 1, 2, true"
  })
  void sharesArraysIfOneValueMayHaveTwoTargets(String type, String a, String b, boolean shares) {
    var facts =
        route(
            type,
            "case_value_type=" + type,
            "target_step=x, value=" + a,
            "target_step=y, value=" + b);

    assertThat(facts.sharesArrays()).isEqualTo(shares);
  }

  @ParameterizedTest
  @CsvSource({
    "Integer, Integer, 7, false",
    "String, Integer, 7, true",
    "Integer, Integer, z, true"
  })
  void canThrowWhereItParsesText(String field, String type, String value, boolean canThrow) {
    var facts = route(field, "case_value_type=" + type, "target_step=x, value=" + value);

    assertThat(facts.throwReason().isPresent()).isEqualTo(canThrow);
  }

  @Test
  void tellsApartTextThatASortTreatsAsEqual() {
    assertThat(route("String:ignores_case", "case_value_type=String").respectsEquality()).isFalse();
  }

  @Test
  void refusesACaseWithNoTarget() {
    assertThat(Described.notUnderstood(route("String", "case_value_type=String", "target_step=z")))
        .hasValue("one of its cases has no target step");
  }
}
