package flowopt.bench.kettle.speed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedBenchmarkTest {
  @ParameterizedTest
  @CsvSource({
    "--rows 0, --rows from 1",
    "--rounds -1, --rounds from 0",
    "--only tweets, choose from twitter",
    "--only web --variants paper, --variants has no 'paper'"
  })
  void refusesBadOptionsBeforeAnythingRuns(String options, String complaint) {
    StringWriter errors = new StringWriter();

    int code =
        SpeedBenchmark.command(Path.of(".."))
            .setErr(new PrintWriter(errors, true))
            .execute(options.split(" "));

    assertThat(code).isEqualTo(2);
    assertThat(errors.toString()).contains(complaint).hasLineCount(1);
  }
}
