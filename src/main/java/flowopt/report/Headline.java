package flowopt.report;

import flowopt.accelerator.Forecast;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Trial;
import flowopt.profile.check.Verdict;
import flowopt.profile.measure.Rounds;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The three sentences that every interface starts with: the gain, its basis, and the check. */
public final class Headline {
  /** How much faster. */
  public final String gain;

  /** Whether that was measured or predicted, and from what. */
  public final String basis;

  /** What was checked. */
  public final String check;

  private final boolean checkComesFirst;

  public Headline(Outcome outcome) {
    Optional<Verdict> timed = outcome.verdict().filter(verdict -> verdict.rounds().isPresent());
    List<Trial> kept =
        outcome.trials().stream()
            .filter(trial -> trial.result == Trial.Result.KEPT)
            .collect(Collectors.toList());
    double tried = kept.stream().mapToDouble(trial -> trial.ratio).reduce(1, (a, b) -> a * b);
    if (!outcome.changesFlow()) {
      gain = withoutChanges(outcome);
      basis = OutcomeText.source(outcome);
    } else if (timed.isPresent()) {
      gain = measured(timed.get());
      basis =
          "Measured in "
              + Figures.count(timed.get().rounds().get().count(), "round")
              + " on the checked input, without the targets and Kettle's start.";
    } else if (!kept.isEmpty() && tried > outcome.wallRatio()) {
      // The cost model has no price for some settings, so its figure would hide their gain.
      gain = Figures.ratio(tried) + " as fast from other settings alone.";
      basis = "Measured on the sample, without the targets and Kettle's start.";
    } else {
      gain = predicted(outcome);
      basis = "Predicted, not timed, from " + outcome.optimization().source() + ".";
    }
    check = CheckText.inOneLine(outcome);
    checkComesFirst =
        outcome.verdict().filter(found -> found.outcome() != Verdict.Outcome.SAME).isPresent();
  }

  /** What a check could not see, or found wrong, matters more than any gain. */
  public List<String> lines() {
    return checkComesFirst ? Arrays.asList(check, gain, basis) : Arrays.asList(gain, basis, check);
  }

  private static String withoutChanges(Outcome outcome) {
    long taken = outcome.databaseSteps().stream().filter(Forecast::isAccelerated).count();
    if (taken > 0) {
      return "No step changes, but the accelerator can speed up "
          + Figures.count((double) taken, "database step")
          + ".";
    }
    if (outcome.isAccelerated() && !outcome.rowSteps().isEmpty()) {
      return "No step changes, but the accelerator can run steps on batches of rows.";
    }
    return "Nothing to gain: no safe change saves more than 2% of the work, or than the noise.";
  }

  private static String measured(Verdict verdict) {
    Rounds rounds = verdict.rounds().get();
    double before = (double) verdict.first().wall().toNanos();
    double after = (double) Math.max(1, verdict.second().wall().toNanos());
    return Figures.ratio(before / after)
        + " as fast: "
        + Figures.change(before, after)
        + (rounds.isFaster() || rounds.isSlower() ? "." : ", which is within the noise.");
  }

  private static String predicted(Outcome outcome) {
    int cores = outcome.optimization().cores();
    double before = outcome.original().forecast().wall(cores);
    return Figures.ratio(outcome.wallRatio())
        + " as fast: "
        + Figures.change(before, before / outcome.wallRatio())
        + " on "
        + Figures.count(cores, "core")
        + ", with "
        + Figures.ratio(outcome.workRatio())
        + " less work in all.";
  }
}
