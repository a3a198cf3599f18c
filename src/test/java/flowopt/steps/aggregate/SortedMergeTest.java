package flowopt.steps.aggregate;

import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;

class SortedMergeTest {
  @Test
  void staysPutAndMarksItsDirection() {
    var facts =
        Described.step("SortedMerge", fields("name=a, ascending=N"))
            .input("one", "a:Date")
            .input("two", "a:Date")
            .facts();

    assertThat(shapeOf(facts, "a").has(Trait.DESCENDING)).isTrue();
    assertThat(facts.fixedReason()).hasValue("it combines several streams");
  }
}
