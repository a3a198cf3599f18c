package flowopt.steps.combine;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseStepsTest {
  private static final String LOOKUP =
      "<lookup>"
          + tags("table=Sales.Prices, eat_row_on_failure=Y")
          + each("key", "name=a, name2=b, condition=BETWEEN", "name=gone, condition=IS NULL")
          + each("value", "name=price, rename=cost, type=String")
          + "</lookup>";

  @Test
  void lookupReadsItsTableAndMayEatRows() {
    var facts = facts("DBLookup", "a:Date b:Date", LOOKUP);

    assertThat(outputOf(facts)).isEqualTo("a:Date b:Date cost:unknown");
    assertThat(readNames(facts)).containsExactly("a", "b");
    assertThat(facts.tablesRead()).containsExactly("prices");
    assertThat(facts.drops() && facts.isSensitiveTo("GONE")).isTrue();
    assertThat(facts.throwReason()).hasValue("the database may refuse a value");
    assertThat(facts.fixedReason()).isEmpty();
  }

  @Test
  void lookupTakesItsTypesFromAProfile() {
    var facts =
        Described.step("DBLookup", LOOKUP)
            .input("in", "a:Date b:Date")
            .observed("cost:Number")
            .facts();

    assertThat(shapeOf(facts, "cost").type()).isEqualTo(FieldType.NUMBER);
    assertThat(facts.learntFromProfile()).isTrue();
  }

  @Test
  void joinMovesOnceAProfileHasSeenItsColumns() {
    var step = Described.step("DBJoin", tags("sql=SELECT n FROM t")).input("in", "a:Date");
    assertThat(step.facts().fixedReason()).hasValue("the fields that it adds are not in the file");

    var facts = step.observed("a:Date n:Integer").facts();

    assertThat(outputOf(facts)).isEqualTo("a:Date n:Integer");
    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.drops() && facts.multiplies() && facts.isSensitiveTo("any")).isTrue();
  }

  @Test
  void joinThatMayWriteIsATarget() {
    assertThat(facts("DBJoin", "a:Date", tags("sql=DELETE FROM t")).effectReason())
        .hasValue("its SQL is not plainly a SELECT");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          N => a:Date key:Integer size:unknown => 0 => it converts every field and resets its trimming
          Y => a:Date key:Integer => 1 => it writes to a database
          """)
  void dimensionConvertsEveryFieldAndWritesOnlyIfItUpdates(
      String update, String output, int tables, String reason) {
    String lists = each("field", "lookup=size") + each("return", "name=tk, rename=key");
    var facts =
        facts(
            "DimensionLookup",
            "a:Date:lazy",
            tags("table=d, update=" + update) + "<fields>" + lists + "</fields>");

    assertThat(outputOf(facts)).isEqualTo(output);
    assertThat(facts.output().mayHave(Trait.LAZY)).isFalse();
    assertThat(facts.tablesWritten()).hasSize(tables);
    assertThat(facts.fixedReason()).get().asString().contains(reason);
  }

  @Test
  void combinationWritesItsTableAndMayReplaceItsKeys() {
    String lists = each("key", "name=a") + each("return", "name=tk");
    var facts =
        facts(
            "CombinationLookup",
            "a:Date b:Date",
            tags("table=d, replace=Y") + "<fields>" + lists + "</fields>");

    assertThat(outputOf(facts)).isEqualTo("b:Date tk:Integer");
    assertThat(facts.tablesWritten()).containsExactly("d");
  }
}
