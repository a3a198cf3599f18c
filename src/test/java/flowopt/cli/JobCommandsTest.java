package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.Showcase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobCommandsTest {
  private static final Path WAREHOUSE =
      Path.of("../sample-transformations/warehouse/load-warehouse.kjb");

  @TempDir Path folder;
  private Path flow;
  private Path job;

  @BeforeEach
  void writeJob() throws IOException {
    Path own = Files.createDirectory(folder.resolve("own"));
    flow = Files.write(own.resolve("small.ktr"), Showcase.small().toBytes());
    job = Jobs.write(own.resolve("night.kjb"), Jobs.run("Load", flow));
  }

  @Test
  void explainGivesEachReasonForStockStepsOnce() {
    assertThat(Command.run("explain", WAREHOUSE).succeeds().out())
        .startsWith("0 of 6 transformations have a faster plan.")
        .containsOnlyOnce("the database runs inside Kettle")
        .contains("'Write sales'", "'Delete sale'");
  }

  @Test
  void optimizeWritesACopyThatRunsTheFasterFile() throws IOException {
    Path copy = folder.resolve("copy");

    String text = Command.run("optimize", job, "--estimate", "-o", copy).succeeds().out();

    assertThat(text).startsWith("1 of 1 transformation has a faster plan.");
    assertThat(Files.readString(copy.resolve("night.kjb"))).contains("copy/small.ktr");
    assertThat(Flow.read(copy.resolve("small.ktr")).toBytes())
        .isNotEqualTo(Files.readAllBytes(flow));
    assertThat(flow).hasBinaryContent(Showcase.small().toBytes());
  }

  @Test
  void whatNamesAStepIsRefusedForAJob() {
    assertThat(Command.run("explain", job, "--pin", "keep").err())
        .contains("--pin is for one transformation");
    assertThat(Command.run("optimize", job, "--estimate").err()).contains("name one with -o");
  }
}
