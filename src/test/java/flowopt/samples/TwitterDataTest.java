package flowopt.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwitterDataTest {
  private static final Path SAMPLE = Path.of("../sample-transformations/twitter");
  private static final List<String> FILES =
      List.of("tweets.csv", "products.csv", "regions.csv", "sales.csv", "campaigns.csv");

  @TempDir Path folder;

  @Test
  void bundledDataIsWhatTheGeneratorWrites() throws Exception {
    assertThat(generate("2000")).isZero();

    for (String file : FILES) {
      assertThat(SAMPLE.resolve("data").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("data").resolve(file));
    }
  }

  @Test
  void refusesARowCountThatIsNotAWholeNumber() throws Exception {
    assertThat(generate("1M")).isEqualTo(2);

    assertThat(Files.readString(folder.resolve("log"))).contains("ROWS is a whole number");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  private int generate(String rows) throws IOException, InterruptedException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            SAMPLE.resolve("GenerateTweets.java").toString(),
            rows,
            folder.resolve("data").toString())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start()
        .waitFor();
  }
}
