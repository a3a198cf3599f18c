package flowopt.plugin.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.TransMeta;

class SamplesTest {
  @ParameterizedTest
  @CsvSource({
    "adaptive-filter, twitter/data, Recent complaints, complaints.txt, 100",
    "adaptive-join, routers, Seen by all four, common-traffic.txt, 15"
  })
  void verifiesAndRuns(
      String name, String data, String step, String result, int rows, @TempDir Path output)
      throws KettleException, IOException {
    LocalKettle.start();
    Path samples = Path.of("../sample-transformations").toRealPath();
    Canvas canvas = new Canvas(new TransMeta(samples.resolve(name + ".ktr").toString()));
    canvas.flow.setParameterValue("DATA_DIR", samples.resolve(data).toString());
    canvas.flow.setParameterValue("OUTPUT_DIR", output.toString());

    assertThat(canvas.verify(step)).containsExactly("Ok: The settings are complete.");
    assertThat(canvas.run().failed()).isFalse();
    assertThat(Files.readAllLines(output.resolve(result))).hasSize(1 + rows);
  }
}
