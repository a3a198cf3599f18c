package flowopt.steps;

import static flowopt.steps.Described.outputOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldsTest {
  private static StepFacts apply(String columns, Consumer<Fields> change) {
    return DeclarationTest.declare(
        DeclarationTest.after(columns), step -> change.accept(step.fields()));
  }

  @Test
  void aValueSurvivesRenamingButNotOverwriting() {
    var facts =
        apply(
            "a:Date b:Date",
            fields -> {
              fields.rename("A", "x");
              fields.overwrite("b", Shape.of("String"));
            });

    assertThat(facts.output().columns())
        .extracting(Column::value)
        .containsExactly(new Value("in", "a"), new Value("step", "b"));
    assertThat(facts.touchedNames()).containsExactlyInAnyOrder("a", "x", "b");
  }

  @ParameterizedTest
  @CsvSource({"a:Integer, false", "a:String:lazy, false", "a:Integer:lazy, true", "..., true"})
  void readingThrowsOnlyOnLazyOrUnknownValues(String columns, boolean canThrow) {
    assertThat(apply(columns, fields -> fields.read("a")).throwReason().isPresent())
        .isEqualTo(canThrow);
  }

  @Test
  void aMissingOrTakenNameIsNotUnderstood() {
    assertThat(Described.notUnderstood(apply("a:Date", fields -> fields.read("b"))))
        .hasValue("it names the field 'b', which does not reach it");
    assertThat(
            Described.notUnderstood(apply("a:Date", fields -> fields.append("A", Shape.UNKNOWN))))
        .hasValue("it adds a second 'A'");
  }

  @Test
  void anUnlistedFieldMayHideOneThatIsAdded() {
    var facts = apply("...", fields -> fields.append("a", Shape.of("Date")));

    assertThat(outputOf(facts)).isEqualTo("... a:unknown");
  }

  @Test
  void aValueOnBothSidesOfAJoinBelongsToNeither() {
    List<Schema> sides =
        List.of(Described.schema("fork", "a:Date b:Date"), Described.schema("fork", "a:Date"));
    var facts = apply("", fields -> fields.startFromAll(sides));

    assertThat(facts.created()).extracting(Column::name).containsExactly("a", "a_1");
    assertThat(facts.mentioned()).containsExactly(new Value("fork", "a"));
  }

  @Test
  void noNameIsCertainAfterAnOpenSideOfAJoin() {
    List<Schema> sides = List.of(Described.schema("one", "..."), Described.schema("two", "a:Date"));

    assertThat(outputOf(apply("", fields -> fields.startFromAll(sides)))).isEqualTo("...");
  }
}
