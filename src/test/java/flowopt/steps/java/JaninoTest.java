package flowopt.steps.java;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.shapeOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JaninoTest {
  private static final String TEXT = "field_name=out, value_type=String, formula_string=";

  private static StepFacts janino(String columns, String... formulas) {
    return facts("Janino", columns, each("formula", formulas));
  }

  @Test
  void laterFormulasSeeEarlierResults() {
    var facts =
        janino(
            "qty:Integer",
            TEXT + "\"n\" + qty",
            "field_name=size, value_type=Integer, formula_string=out == null ? 0 : out.length()");

    assertThat(outputOf(facts)).isEqualTo("qty:Integer out:String size:Integer");
    assertThat(readNames(facts)).containsExactly("qty");
    assertThat(facts.throwReason()).isEmpty();
  }

  @Test
  void canThrowOnAResultOfAnotherClass() {
    assertThat(janino("qty:Integer", TEXT + "qty").throwReason())
        .hasValue("the result 'out' may not be of its declared type");
  }

  @Test
  void cannotReplaceItsOwnResult() {
    var facts = janino("qty:Integer", TEXT + "\"a\"", TEXT + "\"b\", replace_field=out");

    assertThat(facts.throwReason()).hasValue("it replaces 'out', which is not in its input");
  }

  @ParameterizedTest
  @CsvSource({"String:exact, String", "String:lazy, unknown", "Integer, unknown"})
  void aReplacedFieldKeepsItsMetadata(String before, String after) {
    var facts = janino("city:" + before, TEXT + "\"\", replace_field=city");

    assertThat(outputOf(facts)).isEqualTo("city:" + after);
    assertThat(shapeOf(facts, "city").has(Trait.EXACT)).isFalse();
  }

  @Test
  void theClockIsVolatile() {
    assertThat(janino("qty:Date", TEXT + "\"\" + new java.util.Date()").isVolatile()).isTrue();
    assertThat(janino("qty:Date", TEXT + "\"\" + new java.util.Date(0L)").isVolatile()).isFalse();
  }
}
