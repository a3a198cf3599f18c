package flowopt.report;

import static flowopt.testing.Command.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
  private static final Path SAMPLES = Path.of("..", "sample-transformations");

  @TempDir Path folder;

  private List<String> optimize(String... options) throws Exception {
    Path flow = folder.resolve("t.ktr");
    Files.copy(SAMPLES.resolve("twitter-sentiment.ktr"), flow);
    Object[] all = {
      "optimize", flow, "--profile", SAMPLES.resolve("twitter-sentiment.profile.json")
    };
    Object[] arguments = Arrays.copyOf(all, all.length + options.length);
    System.arraycopy(options, 0, arguments, all.length, options.length);
    return run(arguments).succeeds().out().replace(folder.toString(), ".").lines().toList();
  }

  @Test
  void theSampleFitsAScreenAndStartsWithTheAnswer() throws Exception {
    List<String> lines = optimize();

    assertThat(lines).hasSizeLessThanOrEqualTo(25).allMatch(line -> line.length() <= 100);
    assertThat(lines.get(0)).matches("\\d\\.\\d\\dx as fast: .* -> .*");
    assertThat(lines.get(1)).startsWith("Predicted, not timed, from the profile");
    assertThat(lines.get(2)).startsWith("Not checked");
    assertThat(String.join("\n", lines))
        .containsSubsequence("Changes:", "now runs", "Wrote", "Next, ", "verify");
  }

  @Test
  void verboseAddsTheReasonsAndNeverRepeatsAParameter() throws Exception {
    List<String> lines = optimize("--verbose", "--param", "PASSWORD=hunter2");

    assertThat(lines).allMatch(line -> line.length() <= 100);
    assertThat(String.join("\n", lines))
        .contains("It reads only", "these save ", "Predicted total work", "with the same --param")
        .doesNotContain("hunter2");
  }
}
