package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.testing.Command;
import flowopt.testing.Showcase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportOptionTest {
  @TempDir Path folder;
  private Path flow;

  @BeforeEach
  void writeFlow() throws IOException {
    flow = Files.write(folder.resolve("f.ktr"), Showcase.small().toBytes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"optimize", "explain"})
  void writesThePage(String command) {
    Command.run(command, flow, "--estimate", "--report", folder.resolve("r.html")).succeeds();
    assertThat(folder.resolve("r.html")).content().startsWith("<!DOCTYPE html>").contains("'keep'");
  }

  @ParameterizedTest
  @CsvSource({
    "f.ktr, is an input",
    "link.html, is an input",
    "in.csv, end in .html",
    "missing/r.html, folder does not exist",
    "result.html, is also the output"
  })
  void refusesABadPlaceBeforeAnythingIsWritten(String name, String reason) throws IOException {
    Files.createSymbolicLink(folder.resolve("link.html"), flow);
    Path result = folder.resolve("result.html");
    Command.run("optimize", flow, "-o", result, "--report", folder.resolve(name))
        .failsWith(2, reason);
    assertThat(flow).hasBinaryContent(Showcase.small().toBytes());
    assertThat(result).doesNotExist();
  }
}
