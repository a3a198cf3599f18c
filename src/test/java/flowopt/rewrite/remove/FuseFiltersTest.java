package flowopt.rewrite.remove;

import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.query;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.optimizer.Optimization;
import flowopt.rewrite.Rule;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FuseFiltersTest {
  private static final Rule RULE = new FuseFilters();

  @Test
  void keepsTheTermsInTheirOrderAndAnOrInBrackets() {
    Flow flow =
        flow(
            "in > a > b > out", filter("a", "id > 1"), filter("b", "region = north OR amount = 2"));

    Flow result = rewrites(RULE, start(flow), "a", "in > a > out");

    assertThat(condition(result.step("a"))).isEqualTo("id > 1 AND (region = north OR amount = 2)");
  }

  @Test
  void followsEachFiltersWorkingTargetAndDropsTheSecondBin() {
    Flow flow =
        flow(
            "in > a > b > out; a > bin; b > junk",
            filter("a", "id > 1", "bin", "b"),
            filter("b", "amount = 2", "out", "junk"),
            dummy("bin"),
            dummy("junk"));

    Flow result = rewrites(RULE, start(flow), "a", "in > a > out; a > bin");

    assertThat(condition(result.step("a"))).isEqualTo("NOT(NOT(id > 1) AND amount = 2)");
    assertThat(result.step("a").xml().text("send_false_to")).isEqualTo("out");
    assertThat(result.find("junk")).isEmpty();
  }

  @Test
  void keepsApartAFilterWhoseFieldsMayBeMissing() {
    refuses(
        RULE,
        start(
            flow(
                "in > a > b > out", query("in"), filter("a", "id > 1"), filter("b", "amount = 2"))),
        "a",
        "'b' could fail on rows that 'a' drops: it is not known that 'amount' exists");
  }

  @Test
  void givesNoRowsToAFilterThatNamesAFieldByAVariable() {
    Flow flow = flow("in > a > b > out", filter("a", "id > 1"), filter("b", "${FIELD} = 2"));
    Analysis settled = Analysis.of(flow, Knowledge.of(flow, Map.of("FIELD", "amount")));

    refuses(RULE, Optimization.of(settled).original(), "a", "by a variable");
  }

  @Test
  void letsNoAssertionSpreadToOtherTerms() {
    Flow flow = flow("in > a > b > out", filter("a", "id > 1"), filter("b", "amount = two"));

    refuses(RULE, start(flow, "a=never-fails"), "a", "would come to cover other work");
  }

  @Test
  void takesAWholeRunAtOnce() {
    Flow flow =
        flow(
            "in > a > b > c > out",
            filter("a", "id > 1"),
            filter("b", "amount = 2"),
            filter("c", "region = north"));

    assertThat(condition(rewrites(RULE, start(flow), "a", "in > a > out").step("a")))
        .isEqualTo("id > 1 AND amount = 2 AND region = north");
  }

  @Test
  void keepsAPinnedDummy() {
    Flow flow =
        flow(
            "in > a > b > out; b > bin",
            filter("a", "id > 5"),
            filter("b", "amount > 5", "out", "bin"),
            Steps.dummy("bin"));

    assertThat(
            Sketch.assuming(flow).withMarks(Marks.NONE.pin("bin")).plan().best().flow().find("bin"))
        .isPresent();
  }
}
