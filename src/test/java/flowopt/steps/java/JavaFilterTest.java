package flowopt.steps.java;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaFilterTest {
  private static final String COLUMNS = "city:String qty:Integer rate:Number paid:Boolean";

  private static StepFacts filter(String columns, String code) {
    String escaped = code.replace("&", "&amp;").replace("<", "&lt;");
    return facts("JavaFilter", columns, "<condition>" + escaped + "</condition>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"Oslo\".equals(city)",
        "qty != null && qty % 2 == 0",
        "!(city == null || city.trim().isEmpty()) // has one",
        "(rate == null ? 0.0 : rate) / 0 > 1.5",
        "paid != null && rate != null && (paid || Math.abs(rate) < 3L)"
      })
  void expressionsThatCheckForNullCannotThrow(String code) {
    var facts = filter(COLUMNS, code);

    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts.drops()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "qty > 3",
        "paid",
        "qty != null || qty > 3",
        "(qty != null || true) && qty > 3",
        "qty != null && 6 / qty > 1",
        "city != null && city.substring(2).isEmpty()",
        "Long.parseLong(city) > 1",
        "(null + city).isEmpty()",
        "city"
      })
  void pureExpressionsThatCanThrowStillMove(String code) {
    var facts = filter(COLUMNS, code);

    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new java.io.File(city).delete()",
        "System.setProperty(city, city) == null",
        "city.getClass() == null",
        "Long.getLong(city) == null",
        "(qty = 1L) > 0",
        "qty++ > 0",
        "true // \\u000a && false",
        "CITY == null",
        "(true",
        ""
      })
  void anythingElseMayHaveSideEffects(String code) {
    var facts = filter(COLUMNS, code);

    assertThat(facts.isUnderstood()).isFalse();
    assertThat(facts.effectReason()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"city == \"Oslo\"", "Math.random() < 0.5"})
  void addressesAndChanceHoldItButAreHarmless(String code) {
    var facts = filter(COLUMNS, code);

    assertThat(facts.fixedReason()).isPresent();
    assertThat(facts.effectReason()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "!"})
  void refusesDeepNestingWithoutOverflowingTheStack(String opening) {
    assertThat(filter(COLUMNS, opening.repeat(50_000)).fixedReason().orElseThrow())
        .contains("nested");
  }

  @Test
  void bindsEveryFieldWhoseNameOccursInTheCode() {
    var facts = filter("city:String it:Timestamp other:Date", "city == null");

    assertThat(readNames(facts)).containsExactly("city", "it");
    assertThat(facts.throwReason()).isPresent();
    assertThat(facts.isSensitiveTo("null")).isTrue();
    assertThat(facts.isSensitiveTo("other")).isFalse();
  }

  @Test
  void takesUnknownNamesForFieldsOfAnOpenSchema() {
    assertThat(readNames(filter("...", "Math.abs(qty) > 1"))).containsExactly("qty");
  }

  @Test
  void needsItsVariablesSettledAndBothTargetsOrNeither() {
    var variable = Described.step("JavaFilter", tags("condition=${TEST}")).input("in", COLUMNS);
    var oneTarget = facts("JavaFilter", COLUMNS, tags("condition=true, send_true_to=in"));

    assertThat(variable.facts().effectReason()).isPresent();
    assertThat(variable.parameter("TEST", "qty == null").facts().fixedReason()).isEmpty();
    assertThat(oneTarget.isUnderstood()).isFalse();
  }

  @Test
  void canThrowOnAFieldThatHasAnotherTypeWithoutLookupRows() {
    assertThat(filter("qty:Integer:misdeclared", "qty != null && qty > 3").throwReason())
        .isPresent();
  }
}
