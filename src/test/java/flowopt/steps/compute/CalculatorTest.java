package flowopt.steps.compute;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalculatorTest {
  private static final String INPUT =
      "i:Integer n:Number big:BigNumber s:String d:Date bytes:Integer:lazy raw:String:lazy"
          + " day:Date:lazy";

  private static StepFacts calculator(String input, String... lines) {
    return Described.facts("Calculator", input, Settings.each("calculation", lines));
  }

  private static StepFacts one(String function, String a, String b, String type) {
    return calculator(
        INPUT,
        "field_name=x, calc_type=%s, field_a=%s, field_b=%s, value_type=%s"
            .formatted(function, a, b == null ? "" : b, type));
  }

  @ParameterizedTest
  @CsvSource({
    "MULTIPLY, i, n, Integer",
    "ADD, s, raw, String",
    "SUBTRACT, big, i, Number",
    "LEVENSHTEIN_DISTANCE, s, i, Integer",
    "YEAR_OF_DATE, d, , None",
    "DATE_DIFF, d, d, Integer",
    "NVL, n, i, Number",
    "CONSTANT, 100, , Integer",
    "CONSTANT, any text, , String",
    "copy_field, i, , BigNumber"
  })
  void cannotThrowOnFittingTypes(String function, String a, String b, String type) {
    StepFacts facts = one(function, a, b, type);
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.worksRowByRow()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      nullValues = "none",
      textBlock =
          """
          DIVIDE => i => i => Integer => fails on some values
          SQUARE_ROOT => n => none => Number => fails on some values
          ADD => i => s => Integer => fails on some values
          ADD => i => none => Integer => fails on some values
          ADD => big => n => BigNumber => fails on some values
          ADD => i => bytes => Integer => is converted lazily
          ADD_DAYS => d => i => Date => fails on some values
          YEAR_OF_DATE => s => none => Integer => fails on some values
          COPY_FIELD => s => none => Date => it converts the result for 'x' to another type
          COPY_FIELD => s => none => None => it converts the result for 'x' to another type
          COPY_FIELD => n => none => BigNumber => it converts the result for 'x' to another type
          CONSTANT => ten => none => Integer => it converts the result for 'x' to another type
          SOUNDEX => s => none => String => fails on some values
          UPPER_CASE => s => bytes => String => is converted lazily
          """)
  void canThrowOnSomeValues(String function, String a, String b, String type, String reason) {
    assertThat(one(function, a, b, type).throwReason()).get().asString().contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "ADD3, i, bytes, true",
    "COMBINATION_1, i, bytes, true",
    "ADD3, bytes, i, true",
    "ADD3, s, bytes, true",
    "ADD3, s, raw, false"
  })
  void aLazyOneOfThreeOperandsCanThrowOnValidValues(
      String function, String a, String c, boolean can) {
    String line =
        "field_name=x, calc_type=%s, field_a=%s, field_b=i, field_c=%s, value_type=String";
    assertThat(Described.throwsOnCleanValues(calculator(INPUT, line.formatted(function, a, c))))
        .isEqualTo(can);
  }

  @ParameterizedTest
  @CsvSource({
    "ABS, bytes, , Integer, true",
    "MULTIPLY, bytes, i, Integer, true",
    "SUBTRACT, i, bytes, Integer, true",
    "YEAR_OF_DATE, day, , Integer, true",
    "COPY_FIELD, bytes, , String, false",
    "ADD, raw, raw, String, false",
    "MULTIPLY, i, i, Integer, false"
  })
  void aLazyOperandCanThrowOnValidValuesUnlessItIsTextOrCopied(
      String function, String a, String b, String type, boolean can) {
    assertThat(Described.throwsOnCleanValues(one(function, a, b, type))).isEqualTo(can);
  }

  @Test
  void temporariesAreReadInsideAndLeaveOnlyTheirName() {
    StepFacts facts =
        calculator(
            "a:Integer b:Integer",
            "field_name=two, calc_type=CONSTANT, field_a=2, value_type=Integer, remove=Y",
            "field_name=x, calc_type=MULTIPLY, field_a=a, field_b=two");
    assertThat(readNames(facts)).containsExactly("a");
    assertThat(outputOf(facts)).isEqualTo("a:Integer b:Integer x:Number");
    assertThat(facts.touchedNames()).containsExactlyInAnyOrder("two", "x");
  }

  @Test
  void aTimestampWithoutItsTimeHasTheWrongClass() {
    String line = "field_name=x, calc_type=REMOVE_TIME_FROM_DATE, field_a=t, value_type=Timestamp";
    StepFacts facts = calculator("t:Timestamp", line);
    assertThat(facts.throwReason()).hasValue("the calculation of 'x' fails on some values");
    assertThat(outputOf(facts)).endsWith("x:unknown");
  }

  @Test
  void readingFilesStaysPut() {
    assertThat(one("MD5", "s", null, "String").fixedReason())
        .contains("it reads a file for each row");
  }

  @Test
  void linesThatExposeSpareSlotsAreNotUnderstood() {
    assertThat(Described.notUnderstood(one("-", "s", null, "String")))
        .hasValue("the calculation of 'x' is not known");
    StepFacts early =
        calculator(
            "...",
            "field_name=x, calc_type=UPPER_CASE, field_a=y",
            "field_name=y, calc_type=UPPER_CASE, field_a=a");
    assertThat(early.fixedReason()).contains("it reads 'y' before working it out");
  }
}
