package flowopt.steps.aggregate;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Rows;
import flowopt.steps.field.Column;
import org.junit.jupiter.api.Test;

class UniqueTest {
  @Test
  void keepsTheFirstRowOfEachRunAndCountsIt() {
    var facts =
        facts("Unique", "a:Integer b:Date", fields("name=a") + tags("count_rows=Y, count_field=n"));

    assertThat(outputOf(facts)).isEqualTo("a:Integer b:Date n:Integer");
    assertThat(facts.keyed()).contains(Rows.Keyed.ADJACENT);
    assertThat(facts.overwrites() || facts.ignoresOrderWithinKey()).isFalse();
  }

  @Test
  void marksTextToIgnoreCaseUnlessToldNotTo() {
    var facts =
        facts("Unique", "a:String b:String", fields("name=a", "name=b, case_insensitive=N"));

    assertThat(facts.created()).extracting(Column::name).containsExactly("a");
    assertThat(facts.keys()).isEqualTo(facts.output().columns());
  }

  @Test
  void withNoKeysComparesWholeRows() {
    var facts = facts("Unique", "a:Integer b:Date", "");

    assertThat(facts.readsAll() && facts.ignoresOrderWithinKey()).isTrue();
    assertThat(facts("Unique", "...", "").sequenceReason())
        .hasValue("it compares whole rows with their neighbours");
  }
}
