package flowopt.rewrite.remove;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import flowopt.testing.Expect;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class RemoveDeadStepTest {
  private static final Rule RULE = new RemoveDeadStep();
  private static final String LOOKED_UP = "in > look > out; names > look";

  @Test
  void removesALookupThatNothingUsesWithItsSource() {
    Flow result = rewrites(RULE, start(flow(LOOKED_UP, file("out", "id"))), "look", "in > out");

    assertThat(result.steps()).hasToString("['in', 'out']");
  }

  @Test
  void takesItsFieldOutOfTheListsThatPassItOn() {
    Flow flow =
        flow(
            "in > look > pick > out; names > look",
            select("pick", "name:who id"),
            file("out", "id"));

    Flow result = rewrites(RULE, start(flow), "look", "in > pick > out");

    assertThat(Analysis.of(result).input(result.step("out")).schema()).hasToString("id");
  }

  @Test
  void keepsAStepWhoseFieldOrWholeRowIsWritten() {
    ignores(RULE, start(flow(LOOKED_UP, file("out", "name"))), "look");
    ignores(RULE, start(flow(LOOKED_UP)), "look");
  }

  @Test
  void leavesAFlowAloneThatIsOnlyPreviewed() {
    ignores(RULE, start(flow(LOOKED_UP, dummy("out"))), "look");
  }

  @Test
  void keepsACounterThatAnotherMayShare() {
    ignores(
        RULE, start(flow("in > count > out", sequence("count", "n"), file("out", "id"))), "count");
  }

  @Test
  void keepsASourceWhoseFileNameAJobSees() {
    Step names = with(csv("names", "customer:String name:String"), "add_filename_result=Y");

    refuses(
        RULE,
        start(flow(LOOKED_UP, names, file("out", "id"))),
        "look",
        "'names' must stay, since it tells a job which files it has read");
  }

  @Test
  void keepsASourceThatAnotherStepReadsToo() {
    Step names = csv("names", "customer:String name:String");
    String paths = LOOKED_UP + "; names > also";

    rewrites(
        RULE,
        start(flow(paths, copying(names), file("out", "id"), file("also", ""))),
        "look",
        "in > out; names > also");
    refuses(
        RULE,
        start(flow(paths, names, file("out", "id"), file("also", ""))),
        "look",
        "deals its rows");
  }

  @Test
  void keepsAStepWhoseFieldALaterStepIsPartitionedOn() {
    Step spread =
        Steps.with(
            Steps.dummy("spread"),
            "partitioning/method=ModPartitioner",
            "partitioning/field_name=name",
            "partitioning/schema_name=two");
    Flow flow =
        flow(
            "in > look > pass > spread > out; names > look",
            Steps.dummy("pass"),
            spread,
            Steps.file("out", "id"));

    Expect.ignores(RULE, start(flow), "look");
  }
}
