package flowopt.steps.java;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        "(rate == null ? 0.0 : rate.doubleValue()) / 0 > 1.5",
        "paid != null && rate != null && (paid || Math.abs(rate) < 3L)"
      })
  void expressionsThatCheckForNullCannotThrow(String code) {
    var facts = filter(COLUMNS, code);

    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts.drops()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          qty > 3 => can fail
          (rate == null ? 0.0 : rate) > 1.5 => can fail
          qty != null && (true ? qty * 2L : 0L) > 1 => can fail
          qty != null && (qty > 1 || true) => can fail
          (qty == null ? (rate == null ? null : null) : city) == null => can fail
          qty != null && qty > -'a' => can fail
          paid => is not known to give true or false
          qty != null || qty > 3 => can fail
          (qty != null || true) && qty > 3 => can fail
          qty != null && 6 / qty > 1 => can fail
          city != null && city.substring(2).isEmpty() => can fail
          Long.parseLong(city) > 1 => can fail
          (null + city).isEmpty() => can fail
          city => is not known to give true or false
          """)
  void pureExpressionsThatCanThrowStillMove(String code, String reason) {
    var facts = filter(COLUMNS, code);

    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason()).get().asString().contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          new java.io.File(city).delete() => uses 'java.io.File'
          System.setProperty(city, city) == null => uses 'System'
          city.getClass() == null => uses 'getClass'
          Long.getLong(city) == null => uses 'Long'
          (qty = 1L) > 0 => uses syntax that flowopt does not follow
          qty++ > 0 => uses syntax that flowopt does not follow
          true // \\u000a && false => uses syntax that flowopt does not follow
          CITY == null => uses 'CITY'
          (true => uses syntax that flowopt does not follow
          `` => uses syntax that flowopt does not follow
          """)
  void anythingElseMayHaveSideEffects(String code, String reason) {
    var facts = filter(COLUMNS, code);

    assertThat(Described.notUnderstood(facts)).isEqualTo(facts.effectReason());
    assertThat(facts.effectReason()).get().asString().contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          city == "Oslo" => compares objects with == or !=; use equals
          Math.random() < 0.5 => it picks rows by chance or by the clock
          """)
  void addressesAndChanceHoldItButAreHarmless(String code, String reason) {
    var facts = filter(COLUMNS, code);

    assertThat(facts.fixedReason()).get().asString().contains(reason);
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
    assertThat(facts.throwReason()).hasValue("it binds the Timestamp 'it' as a String");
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

    assertThat(variable.facts().effectReason())
        .hasValue("part of its Java expression is in a variable with no known value");
    assertThat(variable.parameter("TEST", "qty == null").facts().fixedReason()).isEmpty();
    assertThat(Described.notUnderstood(oneTarget)).hasValue("it names only one of its two targets");
  }

  @Test
  void canThrowOnAFieldThatHasAnotherTypeWithoutLookupRows() {
    assertThat(filter("qty:Integer:misdeclared", "qty != null && qty > 3").throwReason())
        .hasValue("'qty' can have another type, as it has if its lookup gets no lookup rows");
  }
}
