package flowopt.steps.combine;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Value;
import org.junit.jupiter.api.Test;

class OtherJoinsTest {
  private static StepFacts ofThree(String type, String settings) {
    return Described.step(type, settings)
        .input("one", "a:Date")
        .input("two", "b:Date")
        .input("three", "a:String")
        .facts();
  }

  @Test
  void theMainInputOfJoinRowsTradesPlacesWithTheFirst() {
    String condition = each("condition", "leftvalue=a_1, function=IS NULL");
    var facts = ofThree("JoinRows", tags("main=three") + "<compare>" + condition + "</compare>");

    assertThat(outputOf(facts)).isEqualTo("a:String b:Date a_1:Date");
    assertThat(facts.mentioned()).containsExactly(new Value("one", "a"));
    assertThat(facts.fixedReason()).hasValue("it combines several streams");
  }

  @Test
  void aMainStepThatIsNoInputMustKeepItsPlace() {
    assertThat(ofThree("JoinRows", tags("main=far")).names(Link.Role.WATCHED, "far")).isTrue();
  }

  @Test
  void multiwayJoinTakesItsInputsInTheirListedOrder() {
    String inputs = "step0=two, step1=three, step2=one";

    assertThat(outputOf(ofThree("MultiwayMergeJoin", tags("number_input=3, " + inputs))))
        .isEqualTo("b:Date a:String a_1:Date");
    assertThat(
            Described.notUnderstood(
                ofThree("MultiwayMergeJoin", tags("number_input=2, " + inputs))))
        .hasValue("the inputs that it lists do not match its hops");
  }

  @Test
  void mergeRowsAddsItsFlag() {
    var facts = ofThree("MergeRows", tags("reference=one, compare=one, flag_field=change"));

    assertThat(outputOf(facts)).isEqualTo("a:Date change:String");
    assertThat(facts.sequenceReason()).hasValue("it pairs the rows of its inputs in their order");
  }
}
