package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import flowopt.testing.Measurements;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class LookUpInLookupRowsTest {
  private static final Rule RULE = new LookUpInLookupRows();
  private static final String PATHS = "in > look > title > out; names > look; titles > title";
  private static final Step TITLE = lookup("title", "titles", "name", "degree");
  private static final String[] FACTS = {"look=one-row-per-key", "title=one-row-per-key"};

  private static Plan plan(Step second, String... facts) {
    Flow flow = flow(PATHS, csv("titles", "name:String region:String degree:String"), second);
    Measurements measured =
        new Measurements(flow)
            .step("in", 0, 1000, 1)
            .step("names", 0, 10, 1)
            .step("titles", 0, 5, 1);
    return Sketch.assuming(flow, facts)
        .withProfile(measured.profile(), CostSource.MEASURED)
        .original();
  }

  @Test
  void movesTheSecondLookupOntoTheRowsOfTheFirst() {
    Flow result =
        rewrites(
            RULE,
            plan(TITLE, FACTS),
            "title",
            "in > look > out; names > title > look; titles > title");

    assertThat(result.step("look").xml().text("from")).isEqualTo("title");
    assertThat(Analysis.of(result).facts(result.step("look")).output())
        .hasToString("id, customer, region, amount, name, degree");
  }

  @Test
  void keepsOneThatCouldGiveAValueToARowThatTheFirstMisses() {
    refuses(RULE, plan(TITLE, FACTS[0]), "title", "null key");
    ignores(RULE, plan(with(TITLE, "lookup/value/default=none"), FACTS), "title");
  }

  @Test
  void keepsOneWhoseKeyComesFromTheMainRows() {
    ignores(RULE, plan(lookup("title", "titles", "region", "degree"), FACTS), "title");
  }

  @Test
  void keepsOneThatWasOnlyAssertedNotToFailOnTheMainRows() {
    refuses(RULE, plan(TITLE, FACTS[0], FACTS[1], "title=never-fails"), "title", "no row matches");
  }
}
