package flowopt.steps.compute;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The steps that only add fields. */
class AppendingStepsTest {
  private static StepFacts facts(String type, String settings) {
    return Described.facts(type, "s:String i:Integer", settings);
  }

  @Test
  void constantsAreExactUnlessEmpty() {
    StepFacts facts =
        facts(
            "Constant",
            fields(
                "name=a, type=String, nullif=x",
                "name=b, type=String, set_empty_string=Y",
                "name=c, type=Integer, set_empty_string=Y"));
    assertThat(outputOf(facts)).endsWith("a:String b:String c:unknown");
    assertThat(shapeOf(facts, "a").has(Trait.EXACT)).isTrue();
    assertThat(shapeOf(facts, "b").has(Trait.EXACT)).isFalse();
    assertThat(facts.throwReason()).contains("the type of 'c' is not known");
  }

  @Test
  void countersDependOnTheSequence() {
    StepFacts counter = facts("Sequence", tags("valuename=n, use_counter=Y"));
    assertThat(counter.sequenceReason()).hasValue("it numbers the rows");
    assertThat(counter.effectReason()).isEmpty();
    assertThat(facts("Sequence", tags("valuename=n, use_database=Y")).effectReason())
        .hasValue("it advances a database sequence");
    StepFacts runs = facts("FieldsChangeSequence", tags("resultfieldName=n"));
    assertThat(runs.sequenceReason()).hasValue("it numbers the rows of each run of equal values");
    assertThat(runs.readsAll()).isTrue();
  }

  @Test
  void numberRangeThrowsOnText() {
    assertThat(facts("NumberRange", tags("inputField=i, outputField=x")).throwReason()).isEmpty();
    assertThat(facts("NumberRange", tags("inputField=s, outputField=x")).throwReason())
        .hasValue("it turns 's' into a number");
    assertThat(facts("NumberRange", tags("inputField=z, outputField=x")).fixedReason())
        .hasValue("it names the field 'z', which does not reach it");
  }

  @ParameterizedTest
  @CsvSource({"CRC32, binary, Integer", "MD5, hexadecimal, String", "SHA-256, binary, Binary"})
  void checksumHasTheTypeOfItsResult(String algorithm, String result, String type) {
    String settings = "resultfieldName=x, checksumtype=%s, resultType=%s";
    StepFacts facts =
        facts("CheckSum", tags(settings.formatted(algorithm, result)) + fields("name=i"));
    assertThat(outputOf(facts)).endsWith("x:" + type);
    assertThat(readNames(facts)).containsExactly("i");
    assertThat(facts.throwReason()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'', true", "BYTES, true", "PENTAHO_STRINGS, false", "NATIVE_STRINGS, false"})
  void checksumOfBytesCanThrowOnLazyText(String method, boolean canThrow) {
    String settings = tags("resultfieldName=x, checksumtype=MD5, evaluationMethod=" + method);
    StepFacts facts = Described.facts("CheckSum", "raw:String:lazy", settings + fields("name=raw"));
    assertThat(facts.throwReason().isPresent()).isEqualTo(canThrow);
  }

  @Test
  void concatCanRemoveItsInputsAndAddRows() {
    String settings =
        Settings.each("ConcatFields", "targetFieldName=x, removeSelectedFields=Y")
            + fields("name=i");
    StepFacts facts = facts("ConcatFields", settings);
    assertThat(outputOf(facts)).isEqualTo("s:String x:String");
    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts("ConcatFields", settings + tags("header=Y")).fixedReason())
        .hasValue("it adds rows for a header, a footer or an ending line");
  }

  @ParameterizedTest
  @CsvSource({
    "SystemInfo, system date (variable), Date, true, true",
    "SystemInfo, system date (fixed), Date, false, true",
    "SystemInfo, this week open end, Date, false, true",
    "SystemInfo, jvm free memory, Integer, true, true",
    "SystemInfo, transformation name, String, false, false",
    "SystemInfo, something new, unknown, true, true",
    "RandomValue, random integer, Integer, true, true",
    "RandomValue, random uuid4, String, true, true",
    "GetVariable, None, String, false, false"
  })
  void outsideValuesVaryByRowOrByRun(
      String step, String kind, String type, boolean byRow, boolean byRun) {
    StepFacts facts = facts(step, fields("name=x, type=" + kind));
    assertThat(outputOf(facts)).endsWith("x:" + type);
    assertThat(facts.isVolatile()).isEqualTo(byRow);
    assertThat(shapeOf(facts, "x").has(Trait.VOLATILE)).isEqualTo(byRun);
    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason().isPresent()).isEqualTo(type.equals("unknown"));
  }

  @Test
  void withoutInputGetVariablesIsASourceOfOneRow() {
    StepFacts facts = Described.step("GetVariable", fields("name=x, type=Integer")).facts();
    assertThat(facts.expectedRows()).hasValue(1);
    assertThat(facts.fixedReason()).hasValue("it is a source");
    assertThat(facts.throwReason()).hasValue("it parses a variable for 'x'");
  }
}
