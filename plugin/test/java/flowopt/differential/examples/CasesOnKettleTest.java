package flowopt.differential.examples;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.differential.kettle.Kettle;
import flowopt.differential.kettle.Result;
import flowopt.testing.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesOnKettleTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("flowopt.testing.Case#all")
  void theResultKeepsTheOutputAndTheNaiveRewriteDoesNot(Case example) throws IOException {
    Result wanted = Kettle.shared().run(example.file(), folder.resolve("wanted"), Kettle.PATIENT);
    assertThat(wanted.failure()).isEmpty();

    Files.copy(example.folder().resolve("orders.csv"), folder.resolve("orders.csv"));
    Path result = Files.write(folder.resolve("result.ktr"), example.optimized().toBytes());
    if (Files.mismatch(result, example.file()) >= 0) {
      Result got = Kettle.shared().run(result, folder.resolve("got"), Kettle.PATIENT);
      assertThat(wanted.differenceOf(got, Set.of())).isEmpty();
    }
    if (example.isTrap()) {
      Result naive = Kettle.shared().run(example.naive(), folder.resolve("naive"), Kettle.BRIEF);
      assertThat(wanted.differenceOf(naive, Set.of())).isPresent();
    }
  }
}
