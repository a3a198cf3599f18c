package flowopt.cli;

import static flowopt.testing.Command.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import flowopt.ktr.Flow;
import flowopt.testing.Command;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
  private static final Path SAMPLE = Path.of("../sample-transformations/twitter-sentiment.ktr");

  @Test
  void saysOfEachDatabaseStepWhetherItWouldBeAccelerated(@TempDir Path here) throws IOException {
    Flow load = Showcase.load();
    Flow oneTransaction = load.withXml(load.xml().with("info/unique_connections", "Y"));
    Path plain = Files.write(here.resolve("plain.ktr"), load.toBytes());
    Path shared = Files.write(here.resolve("shared.ktr"), oneTransaction.toBytes());

    assertThat(Command.run("explain", plain).succeeds().out()).contains("'look': accelerated");
    assertThat(Command.run("explain", shared).succeeds().out())
        .contains("'look': runs as stock, since ");
    assertThat(Command.run("explain", shared, "--json").json().get("databaseSteps").toString())
        .contains("\"accelerated\":false", "transaction");
  }

  @Test
  void aStepThatAFileBesideItInjectsStaysPut(@TempDir Path here) throws IOException {
    Path file = Files.write(here.resolve("load.ktr"), Showcase.small().toBytes());
    Flow caller =
        Sketch.flow(
            "call", Steps.step("call", "MetaInject", "filename=load.ktr", "source_step=keep"));
    Files.write(here.resolve("main.ktr"), caller.toBytes());

    assertThat(Command.run("explain", file).succeeds().out()).contains("'main.ktr' injects");
  }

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
            "Sort tweets > Lookup total sales, unless Sort tweets=fits-in-memory",
            "Sort tweets > Lookup campaign, unless Sort tweets=fits-in-memory",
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
