package flowopt.advice;

import static flowopt.advice.Advised.withInfo;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.select;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands and the report make of advice. */
class ShownAdviceTest {
  private static final String HANG = "Rows split at 'in' and rejoin at 'self'";

  @TempDir private Path folder;

  static Flow hanging() {
    return withInfo(
        flow(
            "in > self > out; in > other > self",
            copying(csv("in", Steps.ORDERS)),
            select("other", "customer region:boss"),
            lookup("self", "other", "customer", "boss")),
        "size_rowset=500");
  }

  private Path saved(Flow flow) throws IOException {
    return Files.write(folder.resolve("f.ktr"), flow.toBytes());
  }

  @Test
  void explainOptimizeAndScanNameAHang() throws IOException {
    Path file = saved(hanging());
    assertThat(Command.run("explain", file).succeeds().out())
        .contains("Can hang:", HANG, "Blocking step");
    assertThat(Command.run("optimize", file, "--estimate").succeeds().out())
        .contains("Can hang:", HANG);
    assertThat(Command.run("scan", folder).succeeds().out()).contains(HANG, "500 rows");
  }

  @Test
  void jsonHasEachFindingInParts() throws IOException {
    JsonObject json = Command.run("optimize", saved(hanging()), "--estimate", "--json").json();
    JsonObject finding = json.getAsJsonArray("findings").get(0).getAsJsonObject();
    assertThat(json.getAsJsonArray("hangRisks").get(0).getAsString()).startsWith(HANG);
    assertThat(finding.keySet())
        .containsExactly("rule", "kind", "step", "evidence", "remedy", "sql", "atStake", "rows");
    assertThat(finding.get("rows").getAsLong()).isEqualTo(500);
  }

  @Test
  void adviceChangesNoFile() throws IOException {
    Path file = saved(flow("in > keep > out", query("in"), filter("keep", "region = north")));
    Path result = folder.resolve("result.ktr");
    assertThat(Command.run("optimize", file, "--estimate", "-o", result).succeeds().out())
        .contains("\n      region = 'north'");
    assertThat(result).hasSameBinaryContentAs(file);
  }

  @Test
  void theReportKeepsAConstantAsText() throws IOException {
    Path page = folder.resolve("report.html");
    Command.run(
            "explain",
            saved(flow("in > keep > out", query("in"), filter("keep", "region = <b>"))),
            "--report",
            page)
        .succeeds();
    assertThat(page).content().contains("&#60;b&#62;").doesNotContain("<b>'");
  }

  @Test
  void aJobsProfileNamesHangsAndStartsForEachRow() throws IOException {
    Element job = Jobs.chain("job", Jobs.run("sketch", saved(hanging())).with("exec_per_row", "Y"));
    String stamp = "2027/01/01 02:00:";
    String log =
        stamp
            + "00 - job - Start of job execution\n"
            + stamp
            + "00 - job - Starting entry [sketch]\n"
            + (stamp + "01 - sketch - Dispatching started for transformation [sketch]\n").repeat(60)
            + stamp
            + "30 - job - Finished job entry [sketch] (result=[true])\n"
            + stamp
            + "30 - job - Job execution finished\n";
    Command profile =
        Command.run(
            "profile",
            Jobs.save(folder.resolve("job.kjb"), job),
            "--log",
            Files.writeString(folder.resolve("k.log"), log));
    assertThat(profile.succeeds().out())
        .contains("f.ktr: Can hang: " + HANG, "'sketch' was started 60 times");
  }
}
