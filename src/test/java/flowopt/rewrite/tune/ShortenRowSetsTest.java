package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;

class ShortenRowSetsTest {
  private static final Rule RULE = new ShortenRowSets();

  @Test
  void shortensThemOnceForTheWholeFlow() {
    Flow result = rewrites(RULE, start(flow("in > out")), "in", "in > out");

    assertThat(result.xml().text("info/size_rowset")).isEqualTo("1000");
    ignores(RULE, start(result), "in");
  }

  @Test
  void keepsThemWhereStreamsSplitAndRejoin() {
    Flow flow =
        flow(
            "in > a > both > out; in > b > both",
            copying(csv("in", ORDERS)),
            dummy("a"),
            dummy("b"),
            append("both", "a", "b"));

    refuses(RULE, start(flow), "in", "how many rows they hold");
  }
}
