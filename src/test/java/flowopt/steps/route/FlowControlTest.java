package flowopt.steps.route;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Link;
import flowopt.steps.field.Shape.Trait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowControlTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          BlockingStep => what follows it must wait for its last row
          Validator => it exists to check every row
          BlockUntilStepsFinish => what follows it must wait for other steps
          StepsMetrics => it reports on other steps
          DetectEmptyStream => it writes a row of nulls if it gets none
          """)
  void barriersStayPutButAreHarmlessToRun(String type, String reason) {
    var facts = facts(type, "a:String", "");

    assertThat(facts.isUnderstood()).isTrue();
    assertThat(facts.fixedReason()).get().asString().contains(reason);
    assertThat(facts.effectReason()).isEmpty();
  }

  @Test
  void blockingStepPassesOnlyItsLastRowByDefault() {
    assertThat(facts("BlockingStep", "a:String", "").drops()).isTrue();
    assertThat(facts("BlockingStep", "a:String", tags("pass_all_rows=Y")).drops()).isFalse();
  }

  @Test
  void stepsThatGoByPositionDependOnTheSequence() {
    var sample = facts("SampleRows", "a:String", tags("linenumfield=line"));
    var last = facts("DetectLastRow", "a:String", tags("resultfieldname=last"));

    assertThat(outputOf(sample)).isEqualTo("a:String line:Integer");
    assertThat(outputOf(last)).isEqualTo("a:String last:Boolean");
    assertThat(List.of(sample, last)).allMatch(step -> step.sequenceReason().isPresent());
  }

  @Test
  void validatorReadsItsSourceOfValuesFirst() {
    String rule = "name=a, is_sourcing_values=Y, sourcing_step=codes, sourcing_field=code";
    var facts =
        Described.step("Validator", each("validator_field", rule))
            .input("codes", "code:String")
            .input("in", "a:String")
            .facts();

    assertThat(facts.names(Link.Role.INFO, "codes")).isTrue();
    assertThat(readNames(facts)).containsExactly("a");
    assertThat(outputOf(facts)).isEqualTo("a:String");
  }

  @Test
  void metricsAreVolatileAndWatchTheirSteps() {
    String settings = "<steps>" + each("step", "name=in") + "</steps>" + tags("stepsecondsfield=s");
    var facts = facts("StepsMetrics", "a:String", settings);

    assertThat(facts.names(Link.Role.WATCHED, "in")).isTrue();
    assertThat(outputOf(facts)).isEqualTo("s:Integer");
    assertThat(shapeOf(facts, "s").has(Trait.VOLATILE)).isTrue();
  }

  @Test
  void delayMoves() {
    var facts = facts("Delay", "a:String", tags("timeout=1"));

    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.worksRowByRow()).isTrue();
  }
}
