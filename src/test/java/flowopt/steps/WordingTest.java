package flowopt.steps;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.hops;
import static flowopt.testing.Sketch.optimized;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.step;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
  private static final String SKIP =
      "trans_Status = month(sold) > 1 ? CONTINUE_TRANSFORMATION : SKIP_TRANSFORMATION";

  @ParameterizedTest
  @CsvSource({
    "fields/remove/name=region, in > late > pick > out",
    "fields/remove/name=month, in > pick > late > out",
    "fields/field/name=sold, in > pick > late > out",
  })
  void letsNoUnlistedColumnNewlyMeetAWordOfCode(String setting, String order) {
    Flow flow =
        flow(
            "in > pick > late > out",
            query("in"),
            step("pick", "SelectValues", setting),
            script("late", SKIP, ""));

    assertThat(hops(optimized(flow))).isEqualTo(hops(order));
  }
}
