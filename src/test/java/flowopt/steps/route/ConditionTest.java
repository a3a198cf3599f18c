package flowopt.steps.route;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Aspect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
  private static StepFacts test(String columns, String condition, String constant) {
    String value = constant == null ? "" : each("value", constant);
    return facts(
        "FilterRows",
        columns,
        "<compare><condition>"
            + tags("leftvalue=a, " + condition)
            + value
            + "</condition></compare>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          String      | =           | type=String, text=x            | false
          String:lazy | <>          | type=String, text=x            | false
          String      | <           | type=Integer, text=3           | false
          Integer     | >           | type=Number, text=1.5          | false
          Integer     | =           | type=String, text=12           | false
          BigNumber   | =           | type=Number, text=1.5          | false
          Timestamp   | >=          | type=Date, text=2020/01/01     | false
          Integer     | IS NULL     |                                | false
          String      | REGEXP      | type=String, text=[a-z]+(x)?   | false
          String      | LIKE        | type=String, text=a%           | false
          Integer     | IN LIST     | type=String, text=1;2          | false
          String      | CONTAINS    | type=String, text=x            | false
          String      | ENDS WITH   | type=String                    | false
          Integer     | =           | type=String, text=twelve       | true
          BigNumber   | =           | type=Number, text=∞            | true
          Boolean     | =           | type=Date, text=2020/01/01     | true
          String      | =           | type=Integer, text=1, mask=#.#.# | true
          String:lazy | =           | type=Integer, text=3           | true
          Integer:lazy| IS NULL     |                                | true
          unknown     | =           | type=String, text=x            | true
          String      | =           |                                | true
          String      | REGEXP      | type=String, text=(            | true
          String      | REGEXP      | type=String, text=(ab)*        | true
          String      | LIKE        | type=String, text=[%           | true
          Binary      | LIKE        | type=String, text=a            | true
          String      | STARTS WITH | type=String, text=x, isnull=Y  | true
          """)
  void knowsWhichTestsOfAConstantCanThrow(
      String shape, String function, String constant, boolean canThrow) {
    assertThat(test("a:" + shape, "function=" + function, constant).throwReason().isPresent())
        .isEqualTo(canThrow);
  }

  @ParameterizedTest
  @CsvSource({
    "a:Integer b:Number, =, false",
    "a:String b:Date, <, false",
    "a:String b:String, IN LIST, false",
    "a:Integer b:String, =, true",
    "a:BigNumber b:Number, =, true",
    "a:String b:String, CONTAINS, true",
    "a:String b:String, REGEXP, true"
  })
  void knowsWhichTestsOfTwoFieldsCanThrow(String columns, String function, boolean canThrow) {
    var facts = test(columns, "rightvalue=b, function=" + function, null);

    assertThat(readNames(facts)).containsExactly("a", "b");
    assertThat(facts.throwReason().isPresent()).isEqualTo(canThrow);
  }

  @ParameterizedTest
  @CsvSource({
    "String:ignores_case, =, x, true",
    "BigNumber, <, 1, true",
    "String, STARTS WITH, x, true",
    "String, IN LIST, x;y, true",
    "String, IN LIST, x;;y, false",
    "String:ignores_case, CONTAINS, x, false",
    "BigNumber, IN LIST, 1.0, false"
  })
  void respectsEqualityUnlessTheTextOfEqualValuesDiffers(
      String shape, String function, String text, boolean respects) {
    var facts = test("a:" + shape, "function=" + function, "type=String, text=" + text);

    assertThat(facts.respectsEquality()).isEqualTo(respects);
  }

  @Test
  void comparesTheRightFieldUnderTheLeftOnesFlags() {
    var facts = test("a:String b:String:ignores_case", "rightvalue=b, function==", null);

    assertThat(facts.respectsEquality()).isFalse();
  }

  @Test
  void endsWithAFieldRemembersEarlierRows() {
    assertThat(test("a:String b:String", "rightvalue=b, function=ENDS WITH", null).worksRowByRow())
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource({"plain, false", "café, true", "' padded', true"})
  void noticesLazyConversionIfItsConstantWouldBeRecoded(String text, boolean notices) {
    assertThat(noticesStorage(test("a:String", "function==", "type=String, text=" + text), "a"))
        .isEqualTo(notices);
  }

  @Test
  void readsNestedTermsThroughTagsThatCanBeRenamed() {
    String terms = each("condition", "leftvalue=A, function=IS NULL", "leftvalue=b, function=TRUE");
    var facts =
        facts(
            "FilterRows",
            "a:String b:Date c:Date",
            "<compare><condition><conditions>" + terms + "</conditions></condition></compare>");

    assertThat(readNames(facts)).containsExactly("a", "b");
    assertThat(facts.reads()).allMatch(Read::canBeRenamed);
  }

  @Test
  void refusesAMissingFieldAndTheOldFormat() {
    assertThat(Described.notUnderstood(test("b:String", "function=IS NULL", null)))
        .hasValue("it names the field 'a', which does not reach it");
    assertThat(
            Described.notUnderstood(facts("FilterRows", "a:String", "<compare><key/></compare>")))
        .hasValue("its condition is in an old format; save it again from Spoon");
  }

  @Test
  void noticesTheConversionOfTextThatItComparesWithANumber() {
    assertThat(noticesStorage(test("a:String", "function==", "type=Integer, text=3"), "a"))
        .isTrue();
    assertThat(noticesStorage(test("a:String", "function==", "type=String, text=3"), "a"))
        .isFalse();
  }

  @Test
  void noticesTheConversionOfAFieldThatItComparesWithLazyText() {
    String condition = "function==, rightvalue=b";
    assertThat(noticesStorage(test("a:String:lazy b:String", condition, null), "b")).isTrue();
    assertThat(noticesStorage(test("a:String:lazy b:String", condition, null), "a")).isTrue();
  }

  private static boolean noticesStorage(StepFacts facts, String name) {
    return facts.notices(facts.input().find(name).orElseThrow(), Aspect.STORAGE);
  }
}
