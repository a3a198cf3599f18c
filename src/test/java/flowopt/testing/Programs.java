package flowopt.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that some tests need and that a developer's machine may lack. */
public final class Programs {
  private Programs() {}

  /** The first of these on the PATH. Without one the test is skipped, but fails under .ci/run. */
  public static String require(String... names) {
    Optional<Path> found =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
            .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    skipUnless(found.isPresent(), names[0]);
    return found.orElseThrow().toString();
  }

  public static void skipUnless(boolean installed, String name) {
    if (!installed) {
      String missing = name + " is not installed";
      assertThat(System.getenv("FLOWOPT_SKIP_NO_TEST")).as(missing).isNull();
      System.err.println("Skipping a test: " + missing);
      assumeTrue(false, missing);
    }
  }
}
