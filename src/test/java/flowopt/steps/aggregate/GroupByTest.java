package flowopt.steps.aggregate;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.Described;
import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupByTest {
  static final String KEY = "<group>" + each("field", "name=k") + "</group>";

  private static String settings(String kind) {
    return KEY + fields("aggregate=v, subject=v, valuefield=50, type=" + kind);
  }

  private static StepFacts group(String columns, String kind) {
    return facts("GroupBy", columns, settings(kind) + tags("give_back_row=N"));
  }

  private static Optional<Element> carry(StepFacts facts, String column) {
    Column carried = Described.schema("lookup", column).columns().get(0);
    return facts.carrier().orElseThrow().carry(facts.step(), carried).map(Step::xml);
  }

  @Test
  void keepsItsKeysAndAddsItsAggregates() {
    var facts = group("x:Date v:Integer k:String", "SUM");

    assertThat(outputOf(facts)).isEqualTo("k:String v:Integer");
    assertThat(facts.output().columns())
        .extracting(Column::value)
        .containsExactly(new Value("in", "k"), new Value("step", "v"));
    assertThat(facts.keyed()).contains(Rows.Keyed.ADJACENT);
    assertThat(facts.drops()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "SUM, Integer, Integer, true, false",
    "AVERAGE, BigNumber, BigNumber, true, false",
    "SUM, Number, Number, false, false",
    "SUM, String, Number, false, true",
    "STD_DEV, Integer, Number, false, false",
    "PERCENTILE, Integer, Number, true, false",
    "PERCENTILE_NEAREST_RANK, Integer, Number, true, true",
    "MAX, Date, Date, true, false",
    "MIN, BigNumber, BigNumber, false, false",
    "FIRST, Integer, Integer, false, false",
    "CONCAT_COMMA, Integer, String, false, false",
    "COUNT_DISTINCT, String, Integer, true, false",
    "COUNT_DISTINCT, Binary, Integer, true, true"
  })
  void knowsEachAggregate(
      String kind, String subject, String result, boolean orderFree, boolean canThrow) {
    var facts = group("k:Integer v:" + subject, kind);

    assertThat(outputOf(facts)).isEqualTo("k:Integer v:" + result);
    assertThat(facts.ignoresOrderWithinKey()).isEqualTo(orderFree);
    assertThat(facts.throwReason().isPresent()).isEqualTo(canThrow);
  }

  @Test
  void seesTheOrderOfKeysThatAreEqualButNotIdentical() {
    assertThat(group("k:String v:Integer", "SUM").ignoresOrderWithinKey()).isFalse();
  }

  @Test
  void aCountGivesBackARowUnlessToldOtherwise() {
    var facts = facts("GroupBy", "k:Date", settings("COUNT_ANY"));

    assertThat(facts.sequenceReason()).hasValue("it writes a row even if it gets none");
    assertThat(carry(facts, "name:String")).isEmpty();
    assertThat(group("k:Date", "COUNT_ANY").sequenceReason()).isEmpty();
  }

  @Test
  void withAllRowsItOnlyAddsFields() {
    String max = KEY + tags("all_rows=Y") + fields("aggregate=m, subject=v, type=MAX");
    var facts = facts("GroupBy", "k:Date v:String:lazy", max);
    var numbered =
        facts("GroupBy", "k:Date v:Date", max + tags("add_linenr=Y, linenr_fieldname=n"));

    assertThat(outputOf(facts)).isEqualTo("k:Date v:String m:unknown");
    assertThat(facts.drops()).isFalse();
    assertThat(facts.keyed()).isPresent();
    assertThat(outputOf(numbered)).isEqualTo("k:Date v:Date m:Date n:Integer");
    assertThat(numbered.sequenceReason()).hasValue("it counts or adds up the rows as they come");
  }

  @Test
  void carriesAFieldAsAFurtherKey() {
    Element carrying = carry(group("k:Date v:Integer", "SUM"), "name:String").orElseThrow();

    assertThat(carrying.all("group/field"))
        .extracting(key -> key.text("name"))
        .containsExactly("k", "name");
    assertThat(carrying.all("fields/field")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"K:String", "v:String", "other:unknown"})
  void cannotCarryATakenNameOrAnUnknownType(String column) {
    assertThat(carry(group("k:Date v:Integer", "SUM"), column)).isEmpty();
  }

  @Test
  void refusesAnUnknownAggregate() {
    assertThat(Described.notUnderstood(group("k:Date v:Date", "MODE")))
        .hasValue("the aggregate 'v' has an unknown type");
  }
}
