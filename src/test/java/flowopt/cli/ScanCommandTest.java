package flowopt.cli;

import static flowopt.testing.Command.run;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.testing.Sketch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanCommandTest {
  private static final Flow SLOW =
      flow("in > look > keep > out; names > look", filter("keep", "region = north"));

  @TempDir Path root;
  private Path project;

  @BeforeEach
  void writeProject() throws IOException {
    project = root.resolve("project");
    Files.write(
        Files.createDirectories(project.resolve("sub")).resolve("slow.KTR"), SLOW.toBytes());
    Files.writeString(project.resolve("broken.ktr"), "<transformation>");
    Files.writeString(project.resolve("notes.txt"), "not a flow");
    Flow hanging =
        flow(
            "in > a > both > out; in > b > both",
            copying(csv("in", ORDERS)),
            dummy("a"),
            dummy("b"),
            append("both", "a", "b"));
    Files.write(project.resolve("hangs.ktr"), hanging.toBytes());
  }

  @Test
  void ranksByGainAndGoesOnPastABadFile() {
    assertThat(run("scan", project).succeeds().out())
        .containsSubsequence(
            "sub/slow.KTR  'keep' now runs before 'look'",
            "1.00x  hangs.ktr",
            "hangs.ktr: Rows split at 'in' and rejoin at 'both'",
            "broken.ktr: is not well-formed XML",
            "3 files: 1 with a gain, 1 with a shape that can hang, 1 not usable.");
  }

  @Test
  void writesOnlyTheFilesThatGainAndDoesNotScanThem() {
    Path output = project.resolve("faster");

    run("scan", project, "-o", output).succeeds();

    assertThat(output.toFile().list()).containsExactly("sub");
    assertThat(output.resolve("sub/slow.KTR")).hasBinaryContent(Sketch.optimized(SLOW).toBytes());
    assertThat(run("scan", project, "-o", output, "--json").json().getAsJsonArray("files"))
        .hasSize(3);
  }

  @Test
  void neverWritesOverAScannedFile() throws IOException {
    Path nested = Files.createDirectories(project.resolve("project/sub")).resolve("slow.KTR");
    Files.write(nested, SLOW.toBytes());

    run("scan", project, "-o", project).failsWith(2, "would be lost");
    run("scan", project, "-o", root).failsWith(2, "would replace the scanned file");
    assertThat(root.toFile().list()).containsExactly("project");
    assertThat(project.resolve("sub/slow.KTR")).hasBinaryContent(SLOW.toBytes());
  }

  @Test
  void oneFailedWriteIsAnErrorAndLeavesEveryOlderFile() throws IOException {
    Files.write(project.resolve("first.ktr"), SLOW.toBytes());
    Path output = Files.createDirectories(root.resolve("faster"));
    Files.writeString(output.resolve("first.ktr"), "older");
    Files.writeString(output.resolve("sub"), "in the way");

    run("scan", project, "-o", output).failsWith(2, "sub: cannot be written");

    assertThat(output.resolve("first.ktr")).hasContent("older");
    assertThat(output.toFile().list()).containsExactlyInAnyOrder("first.ktr", "sub");
  }

  @Test
  void refusesAMissingFolder() {
    run("scan", root.resolve("none")).failsWith(2, "is not a folder");
  }
}
