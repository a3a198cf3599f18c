package flowopt.steps.compute;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.steps.StepFacts;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class FileExistsTest {
  private static StepFacts facts(String setting) {
    Flow flow =
        Sketch.flow(
            "names > probe > out",
            Steps.step(
                "probe",
                "FileExists",
                "filenamefield=name",
                "resultfieldname=there",
                "filetypefieldname=kind",
                setting));
    return Analysis.of(flow).facts(flow.step("probe"));
  }

  @Test
  void staysPutWithKnownColumns() {
    StepFacts facts = facts("includefiletype=Y");

    assertThat(facts.output()).hasToString("customer, name, there, kind");
    assertThat(facts.fixedReason()).hasValue("it looks for a file for each row");
    assertThat(facts.effectReason()).isEmpty();
  }

  @Test
  void isATargetIfItReportsItsFiles() {
    assertThat(facts("addresultfilenames=Y").effectReason())
        .hasValue("it hands the files that it finds to its caller");
  }
}
