package flowopt.steps.compute;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.shapeOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
  private static final String INPUT = "qty:Integer amount:Number s:String d:Date raw:String:lazy";

  private static StepFacts formula(String text, String type, String replaced) {
    String line =
        "field_name=x, formula_string=%s, value_type=%s, replace_field=%s"
            .formatted(text, type, replaced);
    return Described.facts("Formula", INPUT, Settings.each("formula", line));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "IF([qty] = 2; [qty]; 0) | Integer",
        "[qty] * [amount] + 1 | Number",
        "IF([qty] > 2; \"many\"; UPPER([s])) | String",
        "[s] & \"[not a field]\" & [qty] + 1 | String",
        "AND([qty] = 1; [s] <> \"say \"\"a\"\"\") | Boolean",
        "if([qty] = 0; -1; [amount] / [qty]) | BigNumber"
      })
  void oneClassOfResultIsIndependentOfTheFirstRow(String text, String type) {
    StepFacts facts = formula(text, type, "");
    assertThat(facts.worksRowByRow()).isTrue();
    assertThat(facts.throwReason()).hasValue("a formula fails on some values");
    assertThat(outputOf(facts)).endsWith("x:" + type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "IF([qty] = 2; [amount]; \"other\") | String",
        "IF([qty] = 2; \"two\") | String",
        "[qty] | String",
        "[d] | Date"
      })
  void otherwiseTheFirstRowMatters(String text, String type) {
    StepFacts facts = formula(text, type, "");
    assertThat(facts.isUnderstood()).isTrue();
    assertThat(facts.sequenceReason()).hasValue("the first row decides how 'x' is converted");
  }

  @Test
  void readsOnlyBracketedNamesOutsideStrings() {
    assertThat(readNames(formula("[S] & \"[qty]\"", "String", ""))).containsExactly("s");
  }

  @Test
  void clockIsVolatile() {
    assertThat(formula("NOW()", "Date", "").isVolatile()).isTrue();
  }

  @Test
  void replacingALazyFieldLeavesValuesThatCannotBeRead() {
    assertThat(shapeOf(formula("[s] & \"a\"", "String", "raw"), "raw").readCanThrow()).isTrue();
    assertThat(shapeOf(formula("[s] & \"a\"", "String", "s"), "s").readCanThrow()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          `` => the formula for 'x' is not understood
          MYSTERY([s]) => the formula for 'x' is not understood
          [s] [s] => the formula for 'x' is not understood
          ([s] => the formula for 'x' is not understood
          ["s"] => the formula for 'x' is not understood
          [gone] => it names the field 'gone', which does not reach it
          1 ? 2 => the formula for 'x' is not understood
          """)
  void strangeTextIsNotUnderstood(String text, String reason) {
    assertThat(Described.notUnderstood(formula(text, "String", ""))).hasValue(reason);
  }

  @Test
  void deepNestingIsRefusedWithoutOverflow() {
    String deep = "(".repeat(50_000) + "1" + ")".repeat(50_000);
    assertThat(Described.notUnderstood(formula(deep, "Number", "")))
        .hasValue("the formula for 'x' is not understood");
  }
}
