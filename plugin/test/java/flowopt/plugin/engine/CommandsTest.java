package flowopt.plugin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import flowopt.profile.Profile;
import flowopt.profile.RunnableFlow;
import flowopt.profile.engine.Pdi;
import flowopt.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code profile} and {@code verify} as a user calls them. */
class CommandsTest {
  @TempDir Path folder;

  private Path flow(String name, String test) {
    return new RunnableFlow()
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
    Command profile = Command.run("profile", flow("a.ktr", "id < 5001"), "--sample", 20_000);

    assertThat(profile.code()).isZero();
    assertThat(profile.err()).contains("Profiling [");
    assertThat(profile.out())
        .containsPattern("\nf +~1,000,000 +~250,000 ")
        .containsPattern("Bottleneck: '(in|n|f|rest|out)', with \\d+% of")
        .contains("20,000 rows of each main source", "\nout ");
    assertThat(Profile.read(folder.resolve("a.profile.json")).sample()).hasValue(20_000);
    assertThat(folder.toFile().list()).containsOnly("a.ktr", "a.profile.json");
    assertThat(pdiFiles()).isEqualTo(before);
  }

  @Test
  void aFailingRunGivesOneLineAndKeepsTheOldProfile() throws IOException {
    Path flow =
        new RunnableFlow().csv("in", "missing.csv", "id:Integer").saveAs(folder.resolve("a.ktr"));
    Path old = Files.writeString(folder.resolve("a.profile.json"), "old");

    Command.run("profile", flow).failsWith(1, flow + ": step 'in' could not read a file; check");
    assertThat(old).hasContent("old");
  }

  @Test
  void badUsageIsRefusedBeforeAnythingRuns() {
    Path flow = flow("a.ktr", "id < 5");

    Command.run("profile", flow, "-o", flow).failsWith(2, "is an input");
    Command.run("profile", flow, "-o", folder.resolve("no/p.json")).failsWith(2, "does not exist");
    Command.run("profile", flow, "--pdi", folder).failsWith(2, "is not a PDI folder");
    Command.run("verify", flow, flow, "--run", "typo").failsWith(2, "has no step 'typo'");
    Command.run("verify", flow, folder.resolve("missing.ktr")).failsWith(2, "no such file");
  }

  @Test
  void verifyNamesAnUncomparedTargetFirstAndExitsThree() {
    Path flow =
        new RunnableFlow()
            .generate("in", 3)
            .step("x", "Mystery", "")
            .write("out", folder.resolve("out"))
            .hops("in > x > out")
            .saveAs(folder.resolve("a.ktr"));

    Command verify = Command.run("verify", flow, flow);

    assertThat(verify.code()).isEqualTo(3);
    assertThat(verify.out())
        .startsWith("Unchecked: target 'out', since its rows come through 'x', which was not run")
        .contains("Same: target 'x' gets 3 rows");
  }

  @Test
  void verifySaysWhatItSawAndTimesBoth() {
    Command verify =
        Command.run("verify", flow("a.ktr", "id < 5"), flow("b.ktr", "id <= 4"), "--sample", 50);

    assertThat(verify.code()).isZero();
    assertThat(verify.out())
        .contains("Same: target 'out' gets 4 rows, in the same order.", "the first 50 rows of 'in'")
        .containsPattern("a.ktr: \\d+ ms wall, \\d+ ms CPU\\R.*b.ktr: \\d+ ms wall");
  }

  @Test
  void aDifferenceIsExitCodeOneAndReadableAsJson() {
    Path a = flow("a.ktr", "id < 5");
    Command verify = Command.run("verify", a, flow("b.ktr", "id > 1"), "--sample", 50, "--json");

    assertThat(verify.code()).isOne();
    JsonObject report = JsonParser.parseString(verify.out()).getAsJsonObject();
    assertThat(report.get("outcome").getAsString()).isEqualTo("differs");
    assertThat(report.get("differences").toString())
        .startsWith("[{\"target\":\"out\",\"row\":1,\"field\":\"id\"");
  }
}
