package flowopt.steps.combine;

import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape;
import org.junit.jupiter.api.Test;

class AppendTest {
  private static StepFacts append(String head, String tail) {
    return Described.step("Append", tags("head_name=head, tail_name=tail"))
        .input("head", head)
        .input("tail", tail)
        .facts();
  }

  @Test
  void concatenatesStreamsOfOneLayout() {
    var facts = append("a:String:exact", "a:String");

    assertThat(facts.concatenates()).isTrue();
    assertThat(shapeOf(facts, "a")).hasToString(Shape.of("String").toString());
    assertThat(facts.throwReason()).isEmpty();
  }

  @Test
  void streamsThatTrimDifferentlyKeepTheirColumnsButAreNotAlike() {
    var facts = append("a:String:both", "a:String");

    assertThat(shapeOf(facts, "a").mayTrim()).isTrue();
    assertThat(facts.throwReason()).hasValue("its inputs are not known to have the same columns");
  }

  @Test
  void knowsNoColumnsOfDifferentLayouts() {
    var facts = append("a:String b:Date", "b:Date a:String");

    assertThat(facts.output().isOpen()).isTrue();
    assertThat(facts.throwReason()).hasValue("its inputs are not known to have the same columns");
  }
}
