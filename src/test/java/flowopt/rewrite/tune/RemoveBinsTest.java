package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;

class RemoveBinsTest {
  private static final Rule RULE = new RemoveBins();
  private static final String PATHS = "in > keep > out; keep > bin";

  @Test
  void removesTheDummyOnEitherSide() {
    Step onFalse = filter("keep", "id > 5", "out", "bin");
    Step onTrue = filter("keep", "id > 5", "bin", "out");

    Flow one = rewrites(RULE, start(flow(PATHS, onFalse, dummy("bin"))), "keep", "in > keep > out");
    Flow two = rewrites(RULE, start(flow(PATHS, onTrue, dummy("bin"))), "keep", "in > keep > out");

    assertThat(one.step("keep").xml().text("send_false_to")).isEmpty();
    assertThat(two.step("keep").xml().text("send_true_to")).isEmpty();
    assertThat(two.step("keep").xml().text("send_false_to")).isEqualTo("out");
  }

  @Test
  void keepsOneThatIsATargetOrIsDealtRows() {
    ignores(
        RULE,
        start(flow(PATHS, filter("keep", "id > 5", "out", "bin"), dummy("bin")), "bin=target"),
        "keep");
    ignores(RULE, start(flow(PATHS, filter("keep", "id > 5"), dummy("bin"))), "keep");
  }
}
