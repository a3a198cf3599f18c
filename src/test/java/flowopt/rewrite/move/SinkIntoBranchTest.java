package flowopt.rewrite.move;

import static flowopt.testing.Expect.becomes;
import static flowopt.testing.Expect.stays;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.testing.Expect;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class SinkIntoBranchTest {
  private static final String ROUTED = "in > score > route > out; route > rest";

  private static Flow flow(String paths, String condition, String restFields) {
    return Sketch.flow(
        paths,
        script("score", "var score = amount * 2;", "score"),
        filter("route", condition, "out", "rest"),
        file("rest", restFields));
  }

  @Test
  void movesIntoTheOnlyBranchThatUsesItsField() {
    Flow result =
        becomes(flow(ROUTED, "region = north", "id"), "in > route > score > out; route > rest");

    assertThat(result.step("route").xml().text("send_true_to")).isEqualTo("score");
  }

  @Test
  void restoresTheColumnsInThatBranch() {
    Flow flow =
        flow(
            "in > score > look > route > out; route > rest; names > look", "name = Ada", "id name");

    Flow result =
        becomes(
            flow,
            "in > look > route > score > Restore column order > out; route > rest; names > look");

    assertThat(Analysis.of(result).input(result.step("out")).schema())
        .hasToString("id, customer, region, amount, score, name");
  }

  @Test
  void staysWhenAnotherBranchUsesTheFieldOrTheWholeRow() {
    Expect.stays(flow(ROUTED, "region = north", "score"), "several branches use 'score'");
    Expect.stays(flow(ROUTED, "region = north", ""), "several branches use 'score'");
  }

  @Test
  void staysWhenTheRoutingReadsTheField() {
    stays(flow(ROUTED, "score = 4", "id"), "'route' uses 'score'");
  }
}
