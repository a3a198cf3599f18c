package flowopt.optimizer.auto;

import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.testing.Sketch;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardsTest {
  private static final String ORIGINAL = "in > area > parse > recent > out";
  private static final String DATES_FIRST = "in > Filter date text > area > parse > recent > out";

  private Nights nights;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    nights =
        new Nights(
            folder,
            Sketch.flow(
                ORIGINAL,
                csv("in", "region:String stamp:String"),
                filter("area", "region = north"),
                with(
                    calc("parse", "day", "COPY_FIELD", "stamp", ""),
                    "calculation/value_type=Date",
                    "calculation/conversion_mask=yyyy-MM-dd"),
                with(
                    filter("recent", "day >= x"),
                    "compare/condition/value/type=Date",
                    "compare/condition/value/text=1987/08/01 00:00:00.000")));
    nights.micros.putAll(Map.of("area", 4.0, "parse", 5.0));
    nights.shares.putAll(Map.of("region", 0.5, "day", 0.1));
  }

  @Test
  void datesAreTestedAsTextAndTheStoreHoldsNoDay() throws Exception {
    assertThat(nights.auto(3)).containsExactly(ORIGINAL, DATES_FIRST, DATES_FIRST);
    assertThat(nights.running.step("Filter date text").xml().text("condition"))
        .contains("1987-08-01");
    assertThat(nights.entry).content().doesNotContainPattern("1987\\D08|\"1987");
  }

  @Test
  void theGuardGoesOnceItDropsNothing() throws Exception {
    nights.micros.put("Filter date text", 2.0);
    nights.auto(2);
    nights.shares.put("day", 1.0);

    assertThat(nights.auto(3)).containsExactly(DATES_FIRST, ORIGINAL, ORIGINAL);
  }

  @Test
  void aShortRunAndOneThatLogsEachStepGetNoGuard() throws Exception {
    nights.rows = 100_000;
    assertThat(nights.auto(2)).containsOnly(ORIGINAL);
    nights.rows = 1_000_000;
    nights.logsEachStep = true;
    assertThat(nights.auto(3)).containsOnly(ORIGINAL);
  }
}
