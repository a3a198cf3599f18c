package flowopt.rewrite;

import static flowopt.testing.Expect.becomes;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class RejectDummiesTest {
  private static final Step SCORE = script("score", "var score = amount * 2;", "score");

  @Test
  void aFilterThatMovesToOtherColumnsGetsADummyOfItsOwn() {
    Flow flow =
        flow(
            "in > score > a > b > out; a > bin; b > bin",
            SCORE,
            dummy("bin"),
            filter("a", "id = 1", "b", "bin"),
            filter("b", "score > 1", "out", "bin"));

    Flow result = Sketch.optimized(flow);

    assertThat(Sketch.hops(result))
        .isEqualTo(Sketch.hops("in > a > score > b > out; a > bin 2; b > bin"));
    assertThat(result.step("a").xml().text("send_false_to")).isEqualTo("bin 2");
  }

  @Test
  void filtersThatMoveTogetherKeepTheirs() {
    becomes(
        flow(
            "in > score > a > b > out; a > bin; b > bin",
            SCORE,
            dummy("bin"),
            filter("a", "id = 1", "b", "bin"),
            filter("b", "amount > 1", "out", "bin")),
        "in > a > b > score > out; a > bin; b > bin");
  }
}
