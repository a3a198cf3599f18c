package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Trial;
import flowopt.profile.Verdict;
import flowopt.profile.Verifier;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whether a trial wins depends on timing, so these look at what is tried and what is compared. */
class TuningOnKettleTest {
  @TempDir Path folder;

  private Step source(String name, String columns, String line) throws IOException {
    Path file = RealKettle.lines(folder.resolve(name + ".csv"), 300, i -> line.formatted(i % 7, i));
    return with(csv(name, columns), "filename=" + file, "header=N");
  }

  private Flow counting() throws IOException {
    return Sketch.flow(
        "in > sort > group > out",
        source("in", "region:String amount:Integer unused:Integer", "r%d,%d,5"),
        Steps.sort("sort", "amount"),
        Steps.group("group", "amount", "n:region:COUNT_ALL"),
        file("out", "amount n"));
  }

  @Test
  void triesASavingThatWaitsForAFactButLeavesItOut() throws IOException {
    Outcome outcome =
        Sketch.assuming(counting())
            .measure(ENGINE, ONE_PASS)
            .tune(ENGINE, ONE_PASS, Duration.ofMinutes(1));

    assertThat(
            Stream.concat(
                new Explanation(outcome).offers().stream().map(offer -> offer.what),
                outcome.trials().stream().map(trial -> trial.what)))
        .anyMatch(what -> what.contains("Memory group by"));
    assertThat(outcome.best().flow().step("group").type()).isEqualTo("GroupBy");
  }

  @Test
  void triesSavingsTogetherAndEndsWithAPlanThatWritesTheSame() throws IOException {
    Optimization measured =
        Sketch.assuming(counting(), "group=fits-in-memory").measure(ENGINE, ONE_PASS);

    Outcome outcome = measured.tune(ENGINE, ONE_PASS, Duration.ofMinutes(1));

    assertThat(outcome.trials())
        .allSatisfy(
            trial -> assertThat(trial.result).isIn(Trial.Result.KEPT, Trial.Result.NOT_FASTER));
    assertThat(outcome.trials()).isNotEmpty();
    measured.check(outcome, ENGINE, ONE_PASS).requireSame();
  }

  private Verdict.Outcome dateAgainstItsText(String line, String... settings) throws IOException {
    Step dates = with(source("in", "day:Date id:Integer", line), "fields/field/format=yyyy-MM-dd");
    Step out = with(with(file("out", "day"), "fields/field/format=yyyy-MM-dd"), settings);
    Step text = with(dates, "fields/field/type=String");
    return new Verifier(ENGINE, ONE_PASS)
        .verify(
            Analysis.of(Sketch.flow("in > out", dates, out)),
            Analysis.of(Sketch.flow("in > out", text, out)))
        .outcome();
  }

  @Test
  void aTextFileCannotTellADateFromItsOwnSpellingOfIt() throws IOException {
    assertThat(dateAgainstItsText("2024-01-1%d,%d")).isEqualTo(Verdict.Outcome.SAME);
    assertThat(dateAgainstItsText("2024-1-1%d,%d")).isEqualTo(Verdict.Outcome.DIFFERS);
    assertThat(dateAgainstItsText("2024-01-1%d,%d", "enclosure_forced=Y"))
        .isEqualTo(Verdict.Outcome.DIFFERS);
  }
}
