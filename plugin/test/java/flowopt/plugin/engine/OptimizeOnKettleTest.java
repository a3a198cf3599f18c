package flowopt.plugin.engine;

import static flowopt.testing.Command.run;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import flowopt.accelerator.AcceleratorMark;
import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole command, with a profiling run, trials and a check. */
class OptimizeOnKettleTest {
  @TempDir Path folder;

  private Path write(String paths, Step... steps) throws IOException {
    Path rows =
        Files.writeString(
            folder.resolve("in.csv"), "id,customer,region,amount\n1,a,north,0\n2,b,south,2\n");
    Step source = with(csv("in", ORDERS), "filename=" + rows);
    Step[] all = Stream.concat(Stream.of(source), Stream.of(steps)).toArray(Step[]::new);
    return Files.write(folder.resolve("f.ktr"), flow(paths, all).toBytes());
  }

  @Test
  void movesTheTwitterFlowsRegionFilterAheadOfItsScriptAndChecksTheReport() {
    Path result = folder.resolve("result.ktr");
    Path reports = folder.resolve("reports");

    JsonObject json =
        JsonParser.parseString(
                run(
                        "optimize",
                        "../sample-transformations/twitter-sentiment.ktr",
                        "--param",
                        "OUTPUT_DIR=" + reports,
                        "--tune",
                        1,
                        "--json",
                        "-o",
                        result)
                    .out())
            .getAsJsonObject();

    assertThat(json.get("costs").getAsString()).isEqualTo("measured");
    assertThat(json.getAsJsonObject("check").getAsJsonArray("same")).hasSize(1);
    assertThat(Analysis.of(Flow.read(result)).chains().get(0).toString())
        .containsSubsequence("Filter region", "Sentiment analysis", "Average sentiment");
    assertThat(reports).doesNotExist();
  }

  @Test
  void onlyAMeasuringRunThatMayChangeSettingsMarksALoad() throws IOException {
    Path file =
        write("in > load", Steps.step("load", "TableOutput", "connection=db", "table=orders"));
    Path result = folder.resolve("f.optimized.ktr");

    assertThat(run("optimize", file, "--estimate").out()).contains("Not marked", "Wrote nothing");
    assertThat(run("optimize", file, "--reorder-only").out())
        .contains("Not marked", "Wrote nothing");
    assertThat(run("optimize", file, "-v").out())
        .contains("Marked for the accelerator", "'load': ");
    assertThat(AcceleratorMark.isOn(Flow.read(result))).isTrue();
  }

  @Test
  void writesNothingWhenAFalseAssertionFailsTheCheck() throws IOException {
    Path file =
        write(
            "in > guard > ratio > keep > out",
            filter("guard", "amount <> 0"),
            calc("ratio", "r", "DIVIDE", "id", "amount"),
            filter("keep", "r = 1"));

    var command = run("optimize", file, "--estimate", "--check", "--assume", "ratio=never-fails");

    assertThat(command.err()).contains("failed its check", "'ratio'", "facts that you asserted");
    assertThat(command.code()).isEqualTo(1);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "f.ktr");
  }

  @Test
  void writesNothingWhenTheProfilingRunFails() throws IOException {
    Path file = write("in > ratio > out", calc("ratio", "r", "DIVIDE", "id", "amount"));

    var command = run("optimize", file, "-o", folder.resolve("result.ktr"));

    assertThat(command.err()).contains("f.ktr: step 'ratio'");
    assertThat(command.code()).isEqualTo(1);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "f.ktr");
  }
}
