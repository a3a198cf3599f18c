package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.testing.Command;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The log is what Kitchen printed for twitter-nightly.kjb. */
class PastRunOptionsTest {
  @TempDir Path folder;
  private Path log;

  @BeforeEach
  void copyLog() throws Exception {
    log =
        Files.copy(
            Path.of(getClass().getResource("kitchen-log.txt").toURI()),
            folder.resolve("night.log"));
  }

  @Test
  void profileKeepsTheCountsForLater() {
    Path profile = folder.resolve("p.json");
    assertThat(
            Command.run("profile", Showcase.SAMPLE, "--log", log, "-o", profile).succeeds().out())
        .containsPattern("Filter dates +1,[0-9]{3} +355 ")
        .contains("There are no times")
        .doesNotContain("Bottleneck", "Not run");
    assertThat(Command.run("explain", Showcase.SAMPLE, "--profile", profile).succeeds().out())
        .contains("p.json");
  }

  @Test
  void optimizePlansFromTheCounts() {
    Path result = folder.resolve("out.ktr");
    assertThat(
            Command.run("optimize", Showcase.SAMPLE, "--log", log, "-o", result, "-v")
                .succeeds()
                .out())
        .containsIgnoringWhitespaces("from the row counts in " + log, "expected to get 355 rows");
    assertThat(Sketch.hops(Flow.read(result))).contains("Sentiment analysis > Average sentiment");
    Command.run("optimize", result, "--log", log).failsWith(2, "holds no whole run");
  }

  @Test
  void badUseIsRefused() {
    Command.run("profile", Showcase.SAMPLE, "--log", log, "-o", log).failsWith(2, "is an input");
    Command.run("optimize", Showcase.SAMPLE, "--log", log, "-o", log).failsWith(2, "is an input");
    Command.run("explain", Showcase.SAMPLE, "--log", log, "--estimate").failsWith(2, "keep one");
    Command.run("explain", Showcase.SAMPLE, "--log", log, "--recorded", log)
        .failsWith(2, "keep one");
    Command.run("explain", Showcase.SAMPLE, "--log", folder).failsWith(2, "is not a file");
    Command.run("explain", Showcase.SAMPLE, "--recorded", log).failsWith(2, "no recorded run");
  }

  @Test
  void aRecordingOfAnotherFlowIsRefused() throws Exception {
    Path other =
        Path.of(getClass().getResource("/flowopt/optimizer/auto/version-1.runs.json").toURI());
    Command.run("explain", Showcase.SAMPLE, "--recorded", other).failsWith(2, "has a step 'in'");
  }
}
