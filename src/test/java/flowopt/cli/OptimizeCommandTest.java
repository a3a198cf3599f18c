package flowopt.cli;

import static flowopt.testing.Command.run;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.hops;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Flow;
import flowopt.testing.Measurements;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OptimizeCommandTest {
  private static final Flow SLOW =
      flow("in > look > keep > out; names > look", filter("keep", "region = north"));

  @TempDir Path folder;
  private Path file;
  private Path result;

  @BeforeEach
  void writeFlow() throws IOException {
    file = Files.write(folder.resolve("my flow.ktr"), SLOW.toBytes());
    result = folder.resolve("my flow.optimized.ktr");
  }

  private void assertNothingWasWritten() {
    assertThat(folder.toFile().list()).containsExactly("my flow.ktr");
    assertThat(file).hasBinaryContent(SLOW.toBytes());
  }

  @Test
  void writesBesideTheOriginalAndSaysWhatMovedAndWhy() {
    String out = run("optimize", file, "--estimate", "--verbose").succeeds().out();

    assertThat(out)
        .contains(
            "Costs come from estimates",
            "'keep' now runs before 'look'",
            "reads only 'region'",
            "Predicted total work",
            "Not checked",
            "flowopt verify --sample all");
    assertThat(hops(Flow.read(result))).isEqualTo(hops("in > keep > look > out; names > look"));
    assertThat(file).hasBinaryContent(SLOW.toBytes());
  }

  @Test
  void writesAnUnchangedFlowOnlyWhenAskedTo() {
    assertThat(run("optimize", file, "--estimate", "--pin", "LOOK").succeeds().out())
        .contains("Wrote nothing");
    assertNothingWasWritten();

    run("optimize", file, "--estimate", "--before", "look", "keep", "-o", result).succeeds();
    assertThat(result).hasBinaryContent(SLOW.toBytes());
  }

  @Test
  void storesMarksOnRequest() {
    run(
            "optimize",
            file,
            "--estimate",
            "--pin",
            "out",
            "--assume",
            "look=never-fails",
            "--save-marks")
        .succeeds();

    assertThat(StoredMarks.read(Flow.read(result)).isPinned("out")).isTrue();
    assertThat(StoredMarks.read(Flow.read(result)).assertions()).hasToString("[look=never-fails]");
  }

  @Test
  void takesCostsFromAProfileAndNamesWhatItLacks() throws IOException {
    Measurements measured =
        new Measurements(SLOW)
            .step("in", 0, 1000, 1)
            .step("look", 1000, 1000, 8)
            .step("keep", 1000, 0, 1)
            .step("out", 0, 0, 0);
    Path profile = Files.write(folder.resolve("p.json"), measured.profile().toBytes());

    JsonObject json = run("optimize", file, "--profile", profile, "--json").json();

    assertThat(json.get("costs").getAsString()).isEqualTo("profile");
    assertThat(json.get("staleSteps")).hasToString("[\"names\"]");
    assertThat(json.get("output").getAsString()).isEqualTo(result.toString());
    assertThat(json.getAsJsonObject("after").get("chains")).hasToString("[[\"keep\",\"look\"]]");
    run("optimize", file, "--profile", profile, "-o", profile).failsWith(2, "would be lost");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsTheResultAsPrivateAsTheOriginal() throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

    run("optimize", file, "--estimate").succeeds();

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(result)))
        .isEqualTo("rw-------");
  }

  @Test
  void refusesBadOptionsInOneLine() {
    run("optimize", file, "--pin", "nobody").failsWith(2, "my flow.ktr", "no step 'nobody'");
    run("optimize", file, "--assume", "look").failsWith(2, "STEP=FACT");
    run("optimize", file, "--assume", "look=is-nice").failsWith(2, "'is-nice'", "never-fails");
    run("optimize", file, "--algorithm", "magic").failsWith(2, "'magic'", "exact");
    run("optimize", file, "--estimate", "--before", "keep", "in")
        .failsWith(2, "cycle", "'in' before 'keep' before 'in'");
    run("optimize", file, "--estimate", "--profile", "p.json").failsWith(2, "keep one");
    run("optimize", file, "--bogus").failsWith(2, "--bogus");
    assertNothingWasWritten();
  }

  @Test
  void refusesTargetsThatItMustNotOrCannotWrite() {
    run("optimize", file, "-o", folder.resolve(".").resolve("my flow.ktr"))
        .failsWith(2, "would be lost");
    run("optimize", file, "-o", folder.resolve("missing/out.ktr"))
        .failsWith(2, "folder does not exist");
    run("optimize", file, "-o", folder).failsWith(2, "is a folder");
    assertNothingWasWritten();
  }

  @Test
  void aResultThatCannotBePrintedIsAnErrorAndLeavesEveryOlderFile() throws IOException {
    Path report = Files.writeString(folder.resolve("r.html"), "older");
    Writer full = Writer.nullWriter();
    full.close();

    for (String command : List.of("optimize", "explain")) {
      StringWriter err = new StringWriter();
      String[] words = {command, file.toString(), "--estimate", "--report", report.toString()};

      assertThat(Main.run(new PrintWriter(full), new PrintWriter(err), words)).isEqualTo(2);
      assertThat(err.toString()).containsOnlyOnce("standard output cannot be written");
      assertThat(report).hasContent("older");
      assertThat(folder.toFile().list()).containsExactlyInAnyOrder("my flow.ktr", "r.html");
    }
    assertThat(Main.run(new PrintWriter(full), new PrintWriter(new StringWriter()), "--version"))
        .isEqualTo(2);
  }

  @Test
  void namesTheLocaleWhenItHasGarbledAnArgument() {
    run("optimize", "B\uFFFD\uFFFDro.ktr").failsWith(2, "locale", "LC_ALL");
  }

  @Test
  void refusesBadFilesAndKeepsAnEarlierResult() throws IOException {
    Files.writeString(result, "earlier");

    run("optimize", folder.resolve("none.ktr")).failsWith(2, "none.ktr", "no such file");
    run("optimize", Files.write(file, Arrays.copyOf(SLOW.toBytes(), 500)))
        .failsWith(2, "my flow.ktr", "ends too early");
    run("optimize", Files.writeString(file, "<job/>")).failsWith(2, "is a job");
    assertThat(result).hasContent("earlier");
  }
}
