package flowopt.profile.log;

import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.with;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.profile.StepRows;
import flowopt.testing.Sketch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KettleLogTest {
  private static final String ENGLISH =
      "2024/05/01 02:00:07 - %s.0 - Finished processing (I=0, O=0, R=%d, W=%d, U=0, E=0)\n";
  private static final String START = "sketch - Dispatching started for transformation [sketch]\n";
  private static final Flow FLOW =
      Sketch.flow(
          "in > look > keep - größer > out; names > look; keep - größer > größer",
          filter("keep - größer", "amount > 5", "out", "größer"),
          dummy("größer"));

  private static String run(String line, int kept) {
    return line.formatted("names", 0, 7)
        + line.formatted("in", 0, 100)
        + line.formatted("look", 107, 100)
        + line.formatted("keep - größer", 100, 100)
        + line.formatted("größer", 100 - kept, 100 - kept)
        + (kept == 0 ? "" : line.formatted("out", kept, kept));
  }

  private static StepRows rows(Flow flow, byte[] log, String step) throws IOException {
    return KettleLog.read(Analysis.of(flow), "night.log", new ByteArrayInputStream(log))
        .of(flow.step(step))
        .orElseThrow()
        .rows();
  }

  private static double kept(String log) throws IOException {
    return rows(FLOW, log.getBytes(UTF_8), "keep - größer").out().get("out");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ENGLISH,
        "%s.0 - Finished processing (I=0, O=0, R=%d, W=%d, U=0, E=0)\r\n",
        "\uFEFF%s.0 - Finished processing (I=0, O=0, R=%d, W=%d, U=0, E=0)  \r",
        "\"%s.0 - Procesamiento finalizado (EN=0, SA=0, LE=%d, ES=%d, AC=0, ER=0)\"\n",
        "x - %s.0 - Fin exécution étape (Entrées=0, Sorties=0, Lues=%d, Ecrites=%d, Maj=0, Erreurs=0)\n",
        "host kitchen.sh[7]: 02:00:07 - [job].[sketch].%s.0 - 完成处理 (I=0, O=0, R=%d, W=%d, U=0, E=0)\n",
        "02:00:07.1 INFO  <sketch - %s> [/etl/a.ktr]  Finished processing (I=0, O=0, R=%d, W=%d, U=0, E=0)\n"
      })
  void aFiltersShareIsWhatItsTargetsRead(String line) throws IOException {
    assertThat(kept(run(line, 30))).isEqualTo(30);
    assertThat(rows(FLOW, run(line, 30).getBytes(UTF_8), "look").in()).isEqualTo(100);
  }

  @Test
  void aStepThatMetNoRowLogsNothing() throws IOException {
    assertThat(kept(run(ENGLISH, 0))).isZero();
  }

  @Test
  void theLastWholeRunCountsAmongOtherTransformations() throws IOException {
    String other = ENGLISH.formatted("out", 9, 9) + ENGLISH.formatted("elsewhere", 9, 9);
    String failed = run(ENGLISH, 50).replaceFirst("E=0", "E=1");
    String cutOff = ENGLISH.formatted("in", 0, 100);
    String whole = START + run(ENGLISH, 20) + other + START + run(ENGLISH, 40) + other;
    assertThat(kept(other + whole + START + failed + START + cutOff)).isEqualTo(40);
  }

  @Test
  void copiesAddUpAndCopiedRowsCountOnce() throws IOException {
    Flow flow =
        Sketch.flow(
            "in > two > out; in > one",
            copying(csv("in", "id:Integer")),
            with(dummy("two"), "copies=2"),
            dummy("one"));
    String log =
        ENGLISH.formatted("in", 0, 20)
            + ENGLISH.formatted("two", 6, 6)
            + ENGLISH.replace(".0", ".1").formatted("two", 4, 4)
            + ENGLISH.formatted("one", 10, 10)
            + ENGLISH.formatted("out", 10, 10);
    assertThat(rows(flow, log.getBytes(UTF_8), "in").out())
        .containsExactly(entry("two", 10.0), entry("one", 10.0));
    assertThat(rows(flow, log.getBytes(UTF_8), "out").in()).isEqualTo(10);
  }

  @Test
  void filtersThatShareADeadEndAreToldApart() throws IOException {
    Flow flow =
        Sketch.flow(
            "in > a > b > out; a > bin; b > bin",
            filter("a", "id > 1", "b", "bin"),
            filter("b", "id > 2", "out", "bin"),
            dummy("bin"));
    String log =
        ENGLISH.formatted("in", 0, 100)
            + ENGLISH.formatted("a", 100, 100)
            + ENGLISH.formatted("b", 60, 60)
            + ENGLISH.formatted("bin", 95, 95)
            + ENGLISH.formatted("out", 5, 5);
    assertThat(rows(flow, log.getBytes(UTF_8), "b").out())
        .containsExactly(entry("out", 5.0), entry("bin", 55.0));
  }

  @Test
  void aLogThatDoesNotFitSaysWhy() {
    String whole = run(ENGLISH, 30);
    assertThatThrownBy(() -> kept(whole.replace("R=107", "R=37")))
        .hasMessageContainingAll("night.log", "'look' read 37 rows but was sent 107");
    assertThatThrownBy(() -> kept(whole.replaceFirst("E=0", "E=1")))
        .hasMessageContaining("'names' failed");
    assertThatThrownBy(() -> kept(whole.replace("look", "seek")))
        .hasMessageContaining("no line for 'look'");
    assertThatThrownBy(() -> kept(whole.substring(0, whole.length() - 9)))
        .hasMessageContaining("no whole run");
    assertThatThrownBy(() -> kept("x".repeat(1_000_000))).hasMessageContaining("level Basic");
    assertThatThrownBy(() -> rows(FLOW, whole.getBytes(UTF_16LE), "in"))
        .hasMessageContaining("UTF-8");
  }
}
