package flowopt.report;

import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Gain;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Trial;
import flowopt.profile.check.Verdict;
import flowopt.profile.cost.Forecast;
import flowopt.profile.measure.Rounds;
import flowopt.rewrite.Planner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The three sentences that every interface starts with: the gain, its basis, and the check. */
public final class Headline {
  /** A timed run leaves the targets out, so it stands for a real one only while they do less. */
  private static final double SMALL_SHARE = 0.1;

  private final Outcome outcome;
  private final Gain gain;

  private Headline(Outcome outcome) {
    this.outcome = outcome;
    gain = outcome.gain();
  }

  /** What a check could not see, or found wrong, matters more than any gain, and comes first. */
  public static List<String> lines(Outcome outcome) {
    List<String> lines = new ArrayList<>(new Headline(outcome).gainAndBasis());
    boolean urgent =
        outcome.verdict().filter(found -> found.outcome() != Verdict.Outcome.SAME).isPresent();
    lines.add(urgent ? 0 : lines.size(), CheckText.inOneLine(outcome));
    return lines;
  }

  /** Only the sentence that says how much faster. */
  public static String gain(Outcome outcome) {
    return new Headline(outcome).gainAndBasis().get(0);
  }

  private List<String> gainAndBasis() {
    Optional<String> empty = gain.whyEmpty();
    if (empty.isPresent()) {
      return Arrays.asList(
          "Nothing was measured, since " + empty.get() + ".", "So no gain is known or claimed.");
    }
    if (!outcome.changesFlow() && gain.ratio() < 1 + Planner.MIN_GAIN) {
      return Arrays.asList(withoutChanges(), OutcomeText.source(outcome));
    }
    Optional<Verdict> timed = outcome.verdict().filter(verdict -> verdict.rounds().isPresent());
    double tried = ratioOfTrials();
    // The cost model has no price for some settings, so its figure would hide their gain.
    boolean trialsTellMore = tried > Math.max(1, outcome.wallRatio());
    if (timed.isPresent() && runsShowAll()) {
      return measured(timed.get());
    }
    if (trialsTellMore && runsShowAll()) {
      return Arrays.asList(
          Figures.ratio(tried) + " as fast from other settings alone.",
          "Measured on the sample, without the targets and Kettle's start.");
    }
    String aside =
        timed.isPresent() || trialsTellMore
            ? " Measured without the targets: "
                + Figures.ratio(timed.map(Headline::ratio).orElse(tried))
                + "."
            : "";
    if (!doubts().isEmpty()) {
      return Arrays.asList(
          "The gain is not known: " + Figures.names(doubts()) + " could take most of the time.",
          "That cost could not be measured. " + OutcomeText.source(outcome) + aside);
    }
    return Arrays.asList(
        predicted(),
        (aside.isEmpty() ? "Predicted, not timed, from " : "Predicted from ")
            + outcome.optimization().source()
            + "."
            + aside);
  }

  /** With estimates every step is in doubt, which their name says already. */
  private List<Step> doubts() {
    return isEstimated() ? Collections.emptyList() : gain.doubts();
  }

  private boolean isEstimated() {
    return outcome.optimization().source().equals(CostSource.ESTIMATES);
  }

  private boolean runsShowAll() {
    Forecast before = outcome.original().forecast();
    double unseen =
        before.analysis().steps().stream()
            .filter(step -> !before.wasRun(step))
            .mapToDouble(before::work)
            .sum();
    return !(outcome.isAccelerated() && acceleratedSteps() > 0)
        && (isEstimated() || (doubts().isEmpty() && unseen <= SMALL_SHARE * before.work()));
  }

  private long acceleratedSteps() {
    return outcome.databaseSteps().stream().filter(step -> step.isAccelerated()).count();
  }

  private double ratioOfTrials() {
    return outcome.trials().stream()
        .filter(trial -> trial.result == Trial.Result.KEPT)
        .mapToDouble(trial -> trial.ratio)
        .reduce(1, (a, b) -> a * b);
  }

  private String withoutChanges() {
    if (acceleratedSteps() > 0 && (outcome.changesMark() || !outcome.isAccelerated())) {
      return "No step changes, but the accelerator can take "
          + Figures.count((double) acceleratedSteps(), "database step")
          + ".";
    }
    if (outcome.isAccelerated() && !outcome.rowSteps().isEmpty()) {
      return "No step changes, but the accelerator can run steps on batches of rows.";
    }
    return "Nothing to gain: no safe change saves more than 2% of the work, or than the noise.";
  }

  private static double ratio(Verdict timed) {
    return (double) timed.first().wall().toNanos() / Math.max(1, timed.second().wall().toNanos());
  }

  private static List<String> measured(Verdict timed) {
    Rounds rounds = timed.rounds().get();
    double before = (double) timed.first().wall().toNanos();
    return Arrays.asList(
        Figures.ratio(ratio(timed))
            + " as fast: "
            + Figures.change(before, before / ratio(timed))
            + (rounds.isFaster() || rounds.isSlower() ? "." : ", which is within the noise."),
        "Measured in "
            + Figures.count(rounds.count(), "round")
            + " on the checked input, without the targets and Kettle's start.");
  }

  private String predicted() {
    boolean needsPlugin = gain.ratio() > gain.ratioWithoutPlugin() * (1 + Planner.MIN_GAIN);
    return Figures.ratio(gain.ratio())
        + " as fast: "
        + Figures.change(gain.beforeNanos(), gain.afterNanos())
        + " on "
        + Figures.count(outcome.optimization().cores(), "core")
        + (needsPlugin
            ? " with the plugin; " + Figures.ratio(gain.ratioWithoutPlugin()) + " without it."
            : ", with " + Figures.ratio(outcome.workRatio()) + " less work in all.");
  }
}
