package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.testing.Showcase;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportOptionTest {
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;
  private Path flow;

  @BeforeEach
  void writeFlow() throws IOException {
    flow = Files.write(folder.resolve("f.ktr"), Showcase.small().toBytes());
  }

  private int run(String command, Object... options) {
    String[] args =
        Stream.concat(Stream.of(command, flow, "--estimate"), Stream.of(options))
            .map(Object::toString)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), args);
  }

  @ParameterizedTest
  @ValueSource(strings = {"optimize", "explain"})
  void writesThePage(String command) {
    assertThat(run(command, "--report", folder.resolve("r.html"))).isZero();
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
    assertThat(run("optimize", "-o", result, "--report", folder.resolve(name))).isEqualTo(2);
    assertThat(err.toString()).contains(reason);
    assertThat(flow).hasBinaryContent(Showcase.small().toBytes());
    assertThat(result).doesNotExist();
  }
}
