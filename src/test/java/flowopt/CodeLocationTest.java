package flowopt;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeLocationTest {
  @ParameterizedTest
  @CsvSource({
    "file:/my%20pdi/a.jar, /my pdi/a.jar",
    "file:/my pdi [9]/a.jar, /my pdi [9]/a.jar",
    "file:///c++/100%25/a.jar, /c++/100%/a.jar"
  })
  void readsAUrlWithOrWithoutEscapes(String url, String path) throws Exception {
    assertThat(CodeLocation.of(new URL(url))).isEqualTo(Path.of(path));
  }
}
