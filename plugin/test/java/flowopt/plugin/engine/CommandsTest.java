package flowopt.plugin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import flowopt.cli.Main;
import flowopt.profile.Pdi;
import flowopt.profile.Profile;
import flowopt.profile.Sketch;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code profile} and {@code verify} as a user calls them. */
class CommandsTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int flowopt(Object... arguments) {
    return Main.run(
        new PrintWriter(out),
        new PrintWriter(err),
        Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
  }

  private Path flow(String name, String test) {
    return new Sketch()
        .generate("in", 1_000_000)
        .number("n", "id")
        .filter("f", test, "out", "rest")
        .step("rest", "Dummy", "")
        .write("out", folder.resolve("out"))
        .hops("in > n > f > out", "f > rest")
        .saveAs(folder.resolve(name));
  }

  private static List<String> pdiFiles() throws IOException {
    try (Stream<Path> files = Files.walk(Pdi.require(null).home())) {
      return files.map(Path::toString).sorted().toList();
    }
  }

  @Test
  void profilePrintsATableAndWritesBesideTheFlow() throws IOException {
    List<String> before = pdiFiles();

    assertThat(flowopt("profile", flow("a.ktr", "id < 5001"), "--sample", 20_000)).isZero();
    assertThat(out.toString())
        .containsPattern("\nf +~1,000,000 +~250,000 ")
        .containsPattern("Bottleneck: '(in|n|f|rest)', with \\d+% of")
        .contains("the first 20,000 rows", "Not run: 'out', since it writes a file.");
    assertThat(Profile.read(folder.resolve("a.profile.json")).sample()).hasValue(20_000);
    assertThat(folder.toFile().list()).containsOnly("a.ktr", "a.profile.json");
    assertThat(pdiFiles()).isEqualTo(before);
  }

  @Test
  void aFailingRunGivesOneLineAndKeepsTheOldProfile() throws IOException {
    Path flow = new Sketch().csv("in", "missing.csv", "id:Integer").saveAs(folder.resolve("a.ktr"));
    Path old = Files.writeString(folder.resolve("a.profile.json"), "old");

    assertThat(flowopt("profile", flow)).isEqualTo(1);
    assertThat(err.toString().lines().filter(line -> !line.endsWith(" ...")))
        .containsExactly(
            "flowopt: " + flow + ": step 'in' could not read a file; check its path and --param");
    assertThat(out.toString()).isEmpty();
    assertThat(old).hasContent("old");
  }

  @Test
  void badUsageIsRefusedBeforeAnythingRuns() {
    Path flow = flow("a.ktr", "id < 5");

    assertThat(flowopt("profile", flow, "-o", flow)).isEqualTo(2);
    assertThat(flowopt("profile", flow, "-o", folder.resolve("no/p.json"))).isEqualTo(2);
    assertThat(flowopt("profile", flow, "--pdi", folder)).isEqualTo(2);
    assertThat(flowopt("verify", flow, flow, "--run", "typo")).isEqualTo(2);
    assertThat(flowopt("verify", flow, folder.resolve("missing.ktr"))).isEqualTo(2);
    assertThat(err.toString().lines()).hasSize(5).allMatch(line -> line.startsWith("flowopt: "));
  }

  @Test
  void verifySaysWhatItSawAndTimesBoth() {
    assertThat(flowopt("verify", flow("a.ktr", "id < 5"), flow("b.ktr", "id <= 4"), "--sample", 50))
        .isZero();
    assertThat(out.toString())
        .contains("Same: target 'out' gets 4 rows, in the same order.", "the first 50 rows of 'in'")
        .containsPattern("a.ktr: \\d+ ms wall, \\d+ ms CPU\\R.*b.ktr: \\d+ ms wall");
  }

  @Test
  void aDifferenceIsExitCodeOneAndReadableAsJson() {
    Path a = flow("a.ktr", "id < 5");

    assertThat(flowopt("verify", a, flow("b.ktr", "id > 1"), "--sample", 50, "--json")).isOne();
    JsonObject report = JsonParser.parseString(out.toString()).getAsJsonObject();
    assertThat(report.get("outcome").getAsString()).isEqualTo("differs");
    assertThat(report.get("differences").toString())
        .startsWith("[{\"target\":\"out\",\"row\":1,\"field\":\"id\"");
  }
}
