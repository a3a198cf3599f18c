package flowopt.rewrite.remove;

import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.assuming;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.steps.adaptive.AdaptiveFilter;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class FuseAdaptivelyTest {
  private static final Flow FLOW =
      flow(
          "in > a > b > out; a > bin",
          filter("a", "customer REGEXP C.*", "bin", "b"),
          filter("b", "region REGEXP n.* AND amount <> 2"),
          dummy("bin"));

  @Test
  void holdsEachTermInTheSenseOfItsFiltersWorkingTarget() {
    Flow result = rewrites(new FuseAdaptively(), start(FLOW), "a", "in > a > out");

    assertThat(result.step("a").type()).isEqualTo(AdaptiveFilter.TYPE);
    assertThat(result.step("a").xml().all("conditions/condition"))
        .extracting(term -> term.flag("negated"))
        .containsExactly(true, false, false);
  }

  @Test
  void extendsNoAssertionToAnotherFiltersTerms() {
    Flow risky =
        Sketch.flow("in > a > b > out", filter("a", "id > 1"), filter("b", "amount = two"));
    Plan plan = start(risky, "a=never-fails");

    Flow result = rewrites(new FuseAdaptively(), plan, "a", "in > a > b > out");

    assertThat(result.step("a").xml().all("conditions/condition")).hasSize(1);
  }

  @Test
  void keepsTheDescription() {
    Step filter = new Step(filter("a", "id > 1").xml().with("description", "Rule 7"));

    Flow result =
        rewrites(new FuseAdaptively(), start(flow("in > a > out", filter)), "a", "in > a > out");

    assertThat(result.step("a").xml().text("description")).isEqualTo("Rule 7");
  }

  @Test
  void warnsOfAnExpressionThatLosesItsGuard() {
    assertThat(caveats("id > 1 AND customer REGEXP C.*")).contains("regular expression");
    assertThat(caveats("customer REGEXP C.* AND id > 1")).doesNotContain("regular expression");
  }

  private static String caveats(String condition) {
    Plan plan = start(flow("in > a > out", filter("a", condition)));
    Attempt attempt = new FuseAdaptively().at(plan, plan.flow().step("a")).get(0);
    return attempt.resultOf(new FuseAdaptively()).orElseThrow().moves().get(0).caveats().toString();
  }

  @Test
  void appliesOnlyOnRequestAndOnlyWhereItPays() {
    Flow single = flow("in > a > out", filter("a", "id > 1"));

    assertThat(assuming(FLOW).plan().best().flow().steps())
        .noneMatch(step -> step.is(AdaptiveFilter.TYPE));
    assertThat(assuming(FLOW).withAdaptive(true).plan().best().flow().steps())
        .extracting(Step::type)
        .containsOnly("CsvInput", AdaptiveFilter.TYPE, "TextFileOutput");
    assertThat(assuming(single).withAdaptive(true).plan().changesFlow()).isFalse();
  }
}
