package flowopt.steps.compute;

import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps that can change a field in place. */
class OverwritingStepsTest {
  private static final String INPUT =
      "s:String:exact t:String i:Integer raw:String:lazy loose:String:ignores_case";

  private static StepFacts facts(String type, String settings) {
    return Described.facts(type, INPUT, settings);
  }

  private static List<String> written(StepFacts facts) {
    return facts.created().stream().map(Column::name).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"StringOperations", "StringCut", "ReplaceString"})
  void textStepsEditInPlaceUnlessTheyNameAnOutput(String type) {
    StepFacts facts =
        facts(
            type,
            fields(
                "in_stream_name=RAW",
                "in_stream_name=s",
                "in_stream_name=loose, out_stream_name=x",
                "in_stream_name=loose"));
    assertThat(readNames(facts)).containsExactly("raw", "s", "loose");
    assertThat(written(facts)).containsExactly("s", "raw", "loose", "x");
    assertThat(List.of(shapeOf(facts, "raw"), shapeOf(facts, "s"), shapeOf(facts, "x")))
        .extracting(Shape::toString)
        .containsOnly("String");
    assertThat(shapeOf(facts, "loose").has(Trait.IGNORES_CASE)).isTrue();
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts(type, fields("in_stream_name=i")).throwReason())
        .hasValue("'i' is not a String");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "replace_string=(, replace_by_string=x | false",
        "use_regex=yes, replace_string=[a-z]+ | false",
        "replace_string=${ANY} | false",
        "use_regex=Y, replace_string=( | true",
        "use_regex=yes, replace_string=(ab?)* | true",
        "use_regex=yes, replace_string=${ANY} | true",
        "replace_string=a, replace_by_string=5$ | true",
        "replace_string=a, replace_field_by_string=t | true"
      })
  void replacingThrowsOnBadPatternsAndReplacements(String settings, boolean throwing) {
    StepFacts facts = facts("ReplaceString", fields("in_stream_name=s, " + settings));
    assertThat(facts.throwReason().isPresent()).isEqualTo(throwing);
  }

  @Test
  void replacingByAFieldThatWasJustChangedIsNotUnderstood() {
    String entries = fields("in_stream_name=t", "in_stream_name=s, replace_field_by_string=t");
    assertThat(Described.notUnderstood(facts("ReplaceString", entries)))
        .hasValue("it replaces text by 't', which it also changes");
  }

  @Test
  void valueMapperParsesItsTargetsOnlyInPlace() {
    String pairs = tags("field_to_use=i") + fields("source_value=1, target_value=one");
    StepFacts inPlace = facts("ValueMapper", pairs);
    assertThat(written(inPlace)).containsExactly("i");
    assertThat(inPlace.throwReason()).hasValue("it parses a value with the format of 'i'");
    StepFacts added = facts("ValueMapper", pairs + tags("target_field=x"));
    assertThat(shapeOf(added, "x")).hasToString(Shape.of(STRING).with(Trait.EXACT).toString());
    assertThat(added.throwReason()).isEmpty();
  }

  @Test
  void ifNullWithoutAListFillsEveryField() {
    StepFacts facts = Described.facts("IfNull", "s:String t:String", tags("replaceAllByValue=x"));
    assertThat(facts.readsAll()).isTrue();
    assertThat(written(facts)).containsExactly("s", "t");
    assertThat(facts.throwReason()).isEmpty();
    assertThat(Described.notUnderstood(Described.facts("IfNull", "...", "")))
        .hasValue("it fills fields that the file does not list");
  }

  @Test
  void ifNullByTypeFillsOnlyThatType() {
    String types = "<valuetypes>" + Settings.each("valuetype", "name=Integer, value=0, mask=#");
    StepFacts facts = facts("IfNull", tags("selectValuesType=Y") + types + "</valuetypes>");
    assertThat(written(facts)).containsExactly("i");
    assertThat(facts.readsAll()).isTrue();
    assertThat(facts.throwReason()).isEmpty();
  }

  @Test
  void ifNullCanLeaveEmptyTextOrTheWrongClass() {
    StepFacts facts =
        facts(
            "IfNull",
            tags("selectFields=Y")
                + fields("name=s, set_empty_string=Y", "name=i, set_empty_string=Y", "name=raw"));
    assertThat(shapeOf(facts, "s")).hasToString(Shape.of(STRING).toString());
    assertThat(shapeOf(facts, "i").readCanThrow()).isTrue();
    assertThat(shapeOf(facts, "raw").readCanThrow()).isTrue();
    assertThat(facts.throwReason()).hasValue("it cannot fill 'raw', which is converted lazily");
  }

  @Test
  void aConstantReplacesAFieldWithoutReadingIt() {
    StepFacts facts = facts("SetValueConstant", fields("name=raw, value=x"));
    assertThat(facts.reads()).isEmpty();
    assertThat(shapeOf(facts, "raw")).hasToString(Shape.of(STRING).toString());
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts("SetValueConstant", fields("name=i, value=x")).throwReason())
        .hasValue("it parses a value with the format of 'i'");
    assertThat(facts("SetValueConstant", fields("name=s", "name=S")).throwReason())
        .hasValue("it lists no field, or one field twice");
  }

  @Test
  void copyingAFieldNeedsTheSameTypeAndStorage() {
    StepFacts facts = facts("SetValueField", fields("name=s, replaceby=t"));
    assertThat(readNames(facts)).containsExactly("t");
    assertThat(shapeOf(facts, "s")).hasToString(Shape.of(STRING).toString());
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts("SetValueField", fields("name=s, replaceby=i")).throwReason())
        .hasValue("'s' and the field that replaces it may differ in type");
    assertThat(shapeOf(facts("SetValueField", fields("name=s, replaceby=raw")), "s").type())
        .isEqualTo(UNKNOWN);
  }

  @Test
  void nullIfCannotCompareLazyText() {
    StepFacts facts = facts("NullIf", fields("name=s, value=-"));
    assertThat(written(facts)).containsExactly("s");
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts("NullIf", fields("name=raw, value=-")).throwReason())
        .hasValue("it cannot compare 'raw', which is converted lazily");
  }

  @Test
  void regexReplacesAFieldOnlyIfToldToAndItExists() {
    String regex = tags("matcher=s, script=(a+)(b), resultfieldname=ok, allowcapturegroups=Y");
    String groups = fields("name=t, type=String", "name=x, type=String");
    StepFacts facts = facts("RegexEval", regex + groups + tags("replacefields=Y"));
    assertThat(readNames(facts)).containsExactly("s", "t");
    assertThat(written(facts)).containsExactly("t", "ok", "x");
    assertThat(facts.throwReason()).isEmpty();
    assertThat(Described.notUnderstood(facts("RegexEval", regex + groups)))
        .hasValue("it adds a second 't'");
    assertThat(facts("RegexEval", regex + fields("name=x, type=String")).throwReason())
        .hasValue("its fields and its groups may differ in number");
  }
}
