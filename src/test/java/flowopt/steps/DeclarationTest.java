package flowopt.steps;

import static flowopt.steps.Described.outputOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;

class DeclarationTest {
  static StepFacts declare(Described around, StepType type) {
    return Declaration.describe(Step.create("step", "Test"), type, around);
  }

  static Described after(String columns) {
    return Described.step("Test", "").input("in", columns);
  }

  @Test
  void whatIsNotRuledOutIsAssumed() {
    var facts = declare(after("a:Date"), step -> step.fields().read("a"));

    assertThat(facts.sequenceReason()).contains("it may depend on the order of its rows");
    assertThat(facts.needsRows()).isTrue();
    assertThat(facts.handover()).isEqualTo(Handover.MAY_COPY);
    assertThat(Aspect.values())
        .allMatch(aspect -> facts.notices(facts.input().columns().get(0), aspect));
  }

  @Test
  void aLookupMayFailWithoutLookupRowsUnlessItIsCertainOfThem() {
    StepType lookup =
        step -> {
          step.infoInput(Element.leaf("from", "info"));
          step.fields().read("a");
        };

    assertThat(declare(after("a:Date").input("info", "b:Date"), lookup).throwReason())
        .contains("it may fail if it gets no lookup rows");
    assertThat(declare(after("a:Date").filledInput("info", "b:Date"), lookup).throwReason())
        .isEmpty();
  }

  @Test
  void aStepThatNamesNothingMayBeATemplate() {
    assertThat(Described.facts("Calculator", "a:Date", "").fixedReason())
        .contains("it names no field, so another transformation may inject its settings");
    assertThat(Described.facts("Dummy", "a:Date", "").fixedReason()).isEmpty();
  }

  @Test
  void aSettingThatNoDeclarationAccountsForMakesABarrier() {
    String field = "<fields><field><name>c</name><type>String</type>%s</field></fields>";

    assertThat(
            Described.facts("Constant", "a:Date", field.formatted("<from_field>a</from_field>"))
                .fixedReason())
        .contains("flowopt does not know its setting 'from_field'");
    assertThat(
            Described.facts("Constant", "a:Date", field.formatted("<from_field/>")).fixedReason())
        .isEmpty();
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
    assertThat(facts.effectReason()).hasValue("it writes to a database");
  }

  @Test
  void takesOnlyTheNamesThatARunSawFromAStepThatIsNotUnderstood() {
    Described odd = Described.step("SomePlugin", "").observed("id:Integer");

    assertThat(Described.outputOf(odd.facts())).isEqualTo("id:Integer");
    assertThat(Described.outputOf(odd.input("in", "id:Integer").facts())).isEqualTo("id:unknown");
  }
}
