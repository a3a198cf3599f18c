package flowopt.rewrite.tune;

import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.assuming;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import flowopt.testing.Measurements;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class UnpackLookupTest {
  private static final Rule RULE = new UnpackLookup();
  private static final String PATHS = "in > look > out; names > look";
  private static final Step PACKED =
      with(lookup("look", "names", "customer", "name"), "preserve_memory=Y");

  private static Plan withNames(double rows) {
    Flow flow = flow(PATHS, PACKED);
    return assuming(flow)
        .withProfile(
            new Measurements(flow).step("names", 0, rows, 1).profile(), CostSource.MEASURED)
        .original();
  }

  @Test
  void unpacksRowsThatAreAssertedToFit() {
    Flow result = rewrites(RULE, start(flow(PATHS, PACKED), "look=fits-in-memory"), "look", PATHS);

    assertThat(result.step("look").xml().flag("preserve_memory")).isFalse();
  }

  @Test
  void asksFirstHoweverFewTheyAreToday() {
    assertThat(refuses(RULE, withNames(10), "look", "may not fit").release().orElseThrow())
        .hasToString("look=fits-in-memory");
  }

  @Test
  void keepsTheModeWhereAKeyMayBeEmptyText() {
    Step names = with(csv("names", "customer:String name:String"), "fields/field/trim_type=both");

    refuses(
        RULE,
        start(flow(PATHS, PACKED, names), "look=fits-in-memory"),
        "look",
        "null and empty text");
  }

  @Test
  void takesTextThatMayBeEmptyOnceNoLookupKeyIsNullOrEmpty() {
    String paths = "in > split > look > out; parts > look";
    Flow flow =
        flow(
            paths,
            Steps.split("split", "customer", "part"),
            Steps.csv("parts", "part:String name:String"),
            Steps.with(Steps.lookup("look", "parts", "part", "name"), "preserve_memory=Y"));

    refuses(RULE, start(flow, "look=fits-in-memory"), "look", "null and empty");
    rewrites(RULE, start(flow, "look=fits-in-memory", "look=one-row-per-key"), "look", paths);
  }
}
