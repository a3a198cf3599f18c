package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.assuming;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.sequence;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.profile.Profile;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import flowopt.testing.Measurements;
import org.junit.jupiter.api.Test;

class DelayFilterTest {
  private static final Rule RULE = new DelayFilter();
  private static final Step ADD = calc("work", "n", "ADD", "id", "amount");

  /** Of 1,000 rows, so many pass the first filter. */
  private static Plan plan(Step work, int passed, String... assertions) {
    Flow flow =
        flow(
            "in > weak > work > later > out",
            filter("weak", "amount > 0"),
            work,
            filter("later", "n > 5"));
    Profile profile =
        new Measurements(flow)
            .step("in", 0, 1_000, 1)
            .step("weak", 1_000, passed, 0.2)
            .step("work", passed, passed, 0.5)
            .step("later", passed, passed / 2.0, 0.2)
            .profile();
    return assuming(flow, assertions).withProfile(profile, CostSource.MEASURED).original();
  }

  @Test
  void fusesAFilterThatDropsFewRowsWithTheNext() {
    Flow result = rewrites(RULE, plan(ADD, 950), "weak", "in > work > later > out");

    assertThat(condition(result.step("later"))).isEqualTo("amount > 0 AND n > 5");
  }

  @Test
  void leavesOneThatPaysForItsStep() {
    ignores(RULE, plan(ADD, 300), "weak");
  }

  @Test
  void leavesOneThatGuardsAStepOrChangesWhatItCounts() {
    ignores(RULE, plan(calc("work", "n", "DIVIDE", "id", "amount"), 950), "weak");
    ignores(RULE, plan(sequence("work", "n"), 950), "weak");
  }

  @Test
  void doesNotStretchAFactOverOtherTerms() {
    ignores(RULE, plan(ADD, 950, "later=never-fails"), "weak");
  }
}
