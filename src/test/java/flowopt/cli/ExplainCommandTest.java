package flowopt.cli;

import static flowopt.testing.Command.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainCommandTest {
  private static final Path SAMPLE = Path.of("../sample-transformations/twitter-sentiment.ktr");

  @Test
  void derivesTheConstraintsOfTheTwitterFlow() {
    List<String> pairs =
        run("explain", SAMPLE, "--json").json().getAsJsonArray("constraints").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .map(ExplainCommandTest::pair)
            .toList();

    assertThat(pairs)
        .containsExactlyInAnyOrder(
            "Lookup product ID > Filter products",
            "Filter products > Extract date, unless Extract date=never-fails",
            "Extract date > Filter dates",
            "Lookup region > Sort tweets",
            "Filter dates > Sort tweets",
            "Sentiment analysis > Average sentiment",
            "Sort tweets > Average sentiment",
            "Lookup region > Lookup total sales",
            "Extract date > Lookup total sales",
            "Lookup product ID > Lookup campaign",
            "Lookup region > Lookup campaign",
            "Lookup campaign > Filter region");
  }

  private static String pair(JsonObject constraint) {
    JsonElement release = constraint.get("releasedBy");
    return constraint.get("before").getAsString()
        + " > "
        + constraint.get("after").getAsString()
        + (release.isJsonNull() ? "" : ", unless " + release.getAsString());
  }

  @Test
  void givesEachConstraintItsReason() {
    assertThat(run("explain", SAMPLE, "--estimate").succeeds().out())
        .contains(
            "'Report output': it writes a file",
            "'Filter region' uses 'campaign_region', which 'Lookup campaign' writes",
            "'Extract date' could fail on rows that 'Filter products' drops");
  }
}
