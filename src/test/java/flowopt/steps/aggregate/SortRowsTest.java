package flowopt.steps.aggregate;

import static flowopt.steps.Described.facts;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Rows;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.field.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortRowsTest {
  private static final String KEY = fields("name=a, ascending=Y");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "String | ascending=Y | false",
        "String:lazy | ascending=Y | false",
        "String:ignores_case | ascending=Y, case_sensitive=N | false",
        "Integer | ascending=Y, case_sensitive=N | false",
        "String | ascending=Y, case_sensitive=N | true",
        "unknown | ascending=Y, case_sensitive=N | true",
        "String | ascending=Y, collator_enabled=Y | true",
        "Integer | case_sensitive=Y | true",
        "Integer:descending | ascending=Y | true",
        "String:collated | ascending=Y | true"
      })
  void writesAKeyOnlyIfItsFlagsMayChange(String shape, String flags, boolean writes) {
    var facts = facts("SortRows", "a:" + shape, fields("name=a, " + flags));

    assertThat(facts.overwrites()).isEqualTo(writes);
    assertThat(facts.sortKeys()).isEqualTo(facts.output().columns());
  }

  @Test
  void convertsOnlyItsKeys() {
    var facts = facts("SortRows", "a:String:lazy b:String:lazy", KEY);

    assertThat(facts.converted()).containsExactly(new Value("in", "a"));
    assertThat(shapeOf(facts, "b").has(Trait.LAZY)).isTrue();
    assertThat(facts.throwReason()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sort_size=70000 | 70000",
        "sort_size=${ROWS} | 9",
        "sort_size=70000, free_memory=25 | 5000",
        "sort_size= | 5000"
      })
  void knowsHowManyRowsItSortsStably(String settings, long rows) {
    var step = Described.step("SortRows", KEY + tags(settings)).parameter("ROWS", "9");

    assertThat(step.input("in", "a:Date").facts().sortBuffer()).hasValue(rows);
  }

  @Test
  void hasNoKnownBufferBehindAnUnknownVariable() {
    assertThat(facts("SortRows", "a:Date", KEY + tags("sort_size=${N}")).sortBuffer()).isEmpty();
  }

  @Test
  void uniqueRowsKeepOneRowOfEachKey() {
    var facts = facts("SortRows", "a:Date b:Date", KEY + tags("unique_rows=Y"));

    assertThat(facts.drops()).isTrue();
    assertThat(facts.keyed()).contains(Rows.Keyed.ANYWHERE);
    assertThat(facts.ignoresOrderWithinKey()).isFalse();
  }

  @Test
  void aPresortedKeyMakesItNoSortOfAllRows() {
    var facts = facts("SortRows", "a:Date", fields("name=a, ascending=Y, presorted=Y"));

    assertThat(facts.sorts()).isFalse();
    assertThat(facts.blocks()).isFalse();
    assertThat(facts.scramblesOrder()).isTrue();
  }
}
