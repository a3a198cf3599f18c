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
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Request;
import flowopt.optimizer.Trial;
import flowopt.profile.Profile;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verifier;
import flowopt.report.OutcomeText;
import flowopt.testing.Measurements;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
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

  private Flow lookingUp() throws IOException {
    return Sketch.flow(
        "in > look > out; names > look",
        source("in", "region:String id:Integer", "r%d,%d"),
        source("names", "name:String id:Integer", "n%d,%d"),
        with(Steps.lookup("look", "names", "id", "name"), "preserve_memory=Y"),
        file("out", "region name"));
  }

  private static Outcome optimize(Request request) {
    return new Pipeline(() -> ENGINE)
        .run(request.withSettings(ONE_PASS).tuningFor(Duration.ofMinutes(1)))
        .outcome();
  }

  /** A profile by which the rows are slow enough for a trial. */
  private Request toTune(String... facts) throws IOException {
    Flow flow = lookingUp();
    Profile slow =
        new Measurements(flow).step("in", 0, 300, 1).step("look", 300, 300, 5000).profile();
    return Request.toPlan(
        Sketch.assuming(flow, facts).withProfile(slow, CostSource.profile("slow")));
  }

  @Test
  void triesASavingThatWaitsForAFactButLeavesItOut() throws IOException {
    Outcome outcome = optimize(toTune());

    assertThat(
            Stream.concat(
                new Explanation(outcome).offers().stream().map(offer -> offer.what),
                outcome.trials().stream().map(trial -> trial.what)))
        .anyMatch(what -> what.contains("preserve memory"));
    assertThat(outcome.best().flow().step("look").xml().flag("preserve_memory")).isTrue();
  }

  @Test
  void aTrialIsTimedAndWhatItKeepsIsChecked() throws IOException {
    Outcome outcome = optimize(toTune("look=fits-in-memory"));

    assertThat(outcome.trials().get(0).what).contains("preserve memory");
    assertThat(outcome.trials().get(0).ratio).isPositive();
    assertThat(outcome.verdict().map(Verdict::outcome))
        .isEqualTo(Optional.of(Verdict.Outcome.SAME).filter(same -> outcome.changesFlow()));
  }

  @Test
  void aSmallInputGetsNoTrial() throws IOException {
    Outcome outcome =
        optimize(Request.toPlan(Sketch.assuming(lookingUp(), "look=fits-in-memory")).measuring());

    assertThat(outcome.trials())
        .extracting(trial -> trial.result)
        .containsOnly(Trial.Result.TOO_SMALL);
    assertThat(outcome.best().flow().step("look").xml().flag("preserve_memory")).isTrue();
  }

  @Test
  void aTargetWithoutRowsIsTheFirstThingReported() throws IOException {
    Flow flow =
        Sketch.flow(
            "in > slow > none > out",
            source("in", "region:String id:Integer", "r%d,%d"),
            Steps.script("slow", "var twice = id * 2;", "twice"),
            Steps.filter("none", "region = nowhere"),
            file("out", "twice"));

    Outcome outcome = optimize(Request.toPlan(Sketch.assuming(flow)).measuring());

    assertThat(outcome.verdict().map(Verdict::outcome)).contains(Verdict.Outcome.UNCHECKED);
    assertThat(OutcomeText.lines(outcome).get(0)).startsWith("Unchecked").contains("'out'");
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
