package flowopt.steps;

import static flowopt.steps.Described.outputOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.Shape.Trait;
import org.junit.jupiter.api.Test;

class DeclarationTest {
  static StepFacts declare(Described around, StepType type) {
    return Declaration.describe(Step.create("step", "Test"), type, around);
  }

  static Described after(String columns) {
    return Described.step("Test", "").input("in", columns);
  }

  @Test
  void sayingNothingDescribesADummy() {
    var facts = declare(after("a:Date"), step -> {});

    assertThat(facts.changesFields()).isFalse();
    assertThat(facts.worksRowByRow()).isTrue();
    assertThat(facts.fixedReason()).isEmpty();
  }

  @Test
  void anInfoInputIsNoPartOfTheMainInput() {
    var facts =
        declare(
            after("a:Date").input("Info", "b:Date:volatile"),
            step -> {
              step.infoInput(Element.leaf("from", "INFO"));
              step.fields().append("c", Shape.of("Date"));
            });

    assertThat(outputOf(facts)).isEqualTo("a:Date c:Date");
    assertThat(facts.created()).allMatch(column -> column.shape().has(Trait.VOLATILE));
  }

  @Test
  void aStepThatIsNotUnderstoodSeesAllAndHidesItsColumns() {
    var facts = declare(after("a:Date"), step -> step.resolve("${UNSET}"));

    assertThat(facts.readsAll() && facts.output().isOpen()).isTrue();
    assertThat(facts.fixedReason().orElseThrow()).contains("variable");
  }

  @Test
  void aTableIsKnownByItsBareName() {
    var facts =
        declare(
            after("a:Date"),
            step -> {
              step.readsTable("sales.\"Orders\"");
              step.writesTable("${UNSET}");
            });

    assertThat(facts.tablesRead()).containsExactly("orders");
    assertThat(facts.tablesWritten()).containsExactly("");
    assertThat(facts.effectReason()).isPresent();
  }

  @Test
  void takesOnlyTheNamesThatARunSawFromAStepThatIsNotUnderstood() {
    Described odd = Described.step("SomePlugin", "").observed("id:Integer");

    assertThat(Described.outputOf(odd.facts())).isEqualTo("id:Integer");
    assertThat(Described.outputOf(odd.input("in", "id:Integer").facts())).isEqualTo("id:unknown");
  }
}
