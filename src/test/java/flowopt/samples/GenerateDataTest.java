package flowopt.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateDataTest {
  private static final Path SAMPLES = Path.of("../sample-transformations");

  @TempDir static Path classes;
  @TempDir Path folder;

  /** Running the source file would compile it again for every test. */
  @BeforeAll
  static void compile() {
    String source = SAMPLES.resolve("GenerateData.java").toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", classes.toString(), source))
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({"twitter, 2000", "insurance, 600", "energy, 600", "web, 400", "telecom, 500"})
  void bundledDataIsWhatTheGeneratorWrites(String sample, String rows) throws Exception {
    assertThat(generate(sample, rows)).isZero();

    Path bundled = SAMPLES.resolve(sample).resolve("data");
    assertThat(filesIn(bundled)).isNotEmpty().isEqualTo(filesIn(folder.resolve("data")));
    for (Path file : filesIn(bundled)) {
      assertThat(bundled.resolve(file))
          .hasSameBinaryContentAs(folder.resolve("data").resolve(file));
    }
  }

  @ParameterizedTest
  @CsvSource({"twitter, 1M", "tweets, 10"})
  void refusesABadSampleOrRowCount(String sample, String rows) throws Exception {
    assertThat(generate(sample, rows)).isEqualTo(2);

    assertThat(Files.readString(folder.resolve("log")))
        .contains("twitter|web", "ROWS is a whole number");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void writesOnlyHeadersForNoRows() throws Exception {
    assertThat(generate("energy", "0")).isZero();

    assertThat(Files.readAllLines(folder.resolve("data/readings.csv"))).hasSize(1);
  }

  private static List<Path> filesIn(Path data) throws IOException {
    try (Stream<Path> files = Files.list(data)) {
      return files.map(Path::getFileName).sorted().toList();
    }
  }

  private int generate(String sample, String rows) throws IOException, InterruptedException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            classes.toString(),
            "GenerateData",
            sample,
            rows,
            folder.resolve("data").toString())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start()
        .waitFor();
  }
}
