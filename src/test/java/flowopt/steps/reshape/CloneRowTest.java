package flowopt.steps.reshape;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.steps.StepFacts;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class CloneRowTest {
  private static StepFacts facts(String... settings) {
    Flow flow = Sketch.flow("names > clone > out", Steps.step("clone", "CloneRow", settings));
    return Analysis.of(flow).facts(flow.step("clone"));
  }

  @Test
  void sharesItsArraysUnlessItAddsAField() {
    StepFacts numbered = facts("addclonenum=Y", "clonenumfield=n");

    assertThat(facts("nrclones=2").sharesArrays()).isTrue();
    assertThat(numbered.sharesArrays()).isFalse();
    assertThat(numbered.multiplies()).isTrue();
    assertThat(numbered.output()).hasToString("customer, name, n");
  }

  @Test
  void canFailOnACountInAField() {
    assertThat(facts("nrclones=2").throwReason()).isEmpty();
    assertThat(facts("nrcloneinfield=Y", "nrclonefield=name").throwReason())
        .hasValue("it fails if 'name' is no number");
  }
}
