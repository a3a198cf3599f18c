package flowopt.steps.combine;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Join;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeJoinTest {
  private static StepFacts join(String left, String right, String kind) {
    String keys = each("keys_1", "key=id") + each("keys_2", "key=id");
    return Described.step("MergeJoin", tags("step1=left, step2=right, join_type=" + kind) + keys)
        .input("right", right)
        .input("left", left)
        .facts();
  }

  @Test
  void putsItsSidesNextToEachOtherAndNumbersAClash() {
    var facts = join("id:Integer id_1:Date", "id:Integer b:String", "INNER");

    assertThat(outputOf(facts)).isEqualTo("id:Integer id_1:Date id_2:Integer b:String");
    assertThat(facts.output().find("id_2").orElseThrow().value())
        .isEqualTo(new Value("right", "id"));
  }

  @ParameterizedTest
  @CsvSource({
    "inner, false, false",
    "LEFT OUTER, true, false",
    "RIGHT OUTER, false, true",
    "FULL OUTER, true, true"
  })
  void knowsWhichSidesKeepUnmatchedRows(String kind, boolean left, boolean right) {
    Join join = join("id:Date", "id:Date", kind).join().orElseThrow();

    assertThat(join.left().keepsUnmatched()).isEqualTo(left);
    assertThat(join.right().keepsUnmatched()).isEqualTo(right);
  }

  @ParameterizedTest
  @ValueSource(strings = {"id:Integer", "id:String:ignores_case", "id:String:descending", "..."})
  void isNoReliableJoinOfKeysThatCompareDifferently(String right) {
    assertThat(join("id:String", right, "INNER").join()).isEmpty();
  }

  @Test
  void refusesAnUnknownKind() {
    assertThat(Described.notUnderstood(join("id:Date", "id:Date", "SEMI")))
        .hasValue("it needs a join type and two different inputs");
  }
}
