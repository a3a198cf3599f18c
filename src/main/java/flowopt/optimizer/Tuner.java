package flowopt.optimizer;

import flowopt.RunFailedException;
import flowopt.analysis.Assertion;
import flowopt.ktr.Step;
import flowopt.profile.Engine;
import flowopt.profile.Progress;
import flowopt.profile.RunSettings;
import flowopt.profile.Stopwatch;
import flowopt.profile.Verdict;
import flowopt.profile.Verifier;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.tune.Tuning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tries each tuning on the sample with the real engine, and keeps what is faster and writes the
 * same.
 */
final class Tuner {
  private static final String TASK = "Trying settings";

  /**
   * The moves of a plan that is predicted to gain this much need no timing to prove that it is no
   * slower.
   */
  private static final double SURE_GAIN = 1.25;

  private final Planner planner;
  private final RunSettings settings;
  private final Stopwatch stopwatch;
  private final Verifier verifier;
  private final long start = System.nanoTime();
  private final long budget;
  private long lastDuel;
  private final List<Trial> trials = new ArrayList<>();
  private final List<Offer> offers = new ArrayList<>();

  Tuner(Planner planner, Engine engine, RunSettings settings, Plan original, Duration budget) {
    this.planner = planner;
    this.settings = settings;
    this.budget = budget.toNanos();
    stopwatch = new Stopwatch(engine, settings, original.analysis());
    verifier = new Verifier(engine, settings.withProgress(Progress.NONE));
  }

  Outcome tune(Outcome planned) {
    Plan best = confirm(planned);
    for (Tuning tuning : planned.optimization().tunings()) {
      best = keepIfFaster(tuning, best);
      offer(tuning, best);
    }
    settings.progress().report(TASK, 1, "");
    return planned.tuned(best, trials, offers);
  }

  /** Once steps have become cheaper, another order may be best. */
  private Plan keepIfFaster(Tuning tuning, Plan holder) {
    Plan challenger = apply(tuning, holder).orElse(null);
    if (challenger == null) {
      return holder;
    }
    Trial trial = tryOut(tuning, holder, challenger);
    if (trial.result == Trial.Result.NO_TIME
        && tuning.isModelled()
        && challenger.forecast().work() * SURE_GAIN < holder.forecast().work()) {
      trials.add(new Trial(trial.what, trial.ratio, Trial.Result.KEPT_UNTIMED));
      return challenger;
    }
    trials.add(trial);
    if (trial.result != Trial.Result.KEPT) {
      return holder;
    }
    List<Step> cheaper = tuning.cheapened(holder, challenger);
    return planner.refine(
        challenger, challenger.calibrated(cheaper, holder.forecast().work() / trial.ratio));
  }

  /** The cost model knows nothing of how threads share the cores, so a small gain may be a loss. */
  private Plan confirm(Outcome planned) {
    Plan original = planned.original();
    boolean forced =
        original.flow().steps().stream()
            .anyMatch(step -> original.analysis().marks().isOrdered(step.name()));
    if (!planned.changesFlow() || forced || planned.wallRatio() >= SURE_GAIN) {
      return planned.best();
    }
    Optional<Duel> duel = duel(original, planned.best()).filter(Duel::challengerIsSlower);
    duel.ifPresent(
        lost -> trials.add(new Trial("the planned moves", lost.ratio(), Trial.Result.NOT_FASTER)));
    return duel.isPresent() ? original : planned.best();
  }

  private Optional<Plan> apply(Tuning tuning, Plan plan) {
    return tuning
        .everywhere(plan, worthTiming(tuning, plan))
        .map(tuned -> planner.refine(plan, tuned));
  }

  private static Predicate<Step> worthTiming(Tuning tuning, Plan plan) {
    return tuning.matters(plan).and(step -> plan.forecast().rate(step).isMeasured());
  }

  private void offer(Tuning tuning, Plan best) {
    List<Assertion> needed = Offer.neededBy(tuning, best, worthTiming(tuning, best));
    Plan holder =
        needed.isEmpty() ? null : best.withMarks(Offer.assume(best.analysis().marks(), needed));
    Optional<Plan> challenger = holder == null ? Optional.empty() : apply(tuning, holder);
    if (holder != null && challenger.isPresent()) {
      Trial trial = tryOut(tuning, holder, challenger.get());
      if (trial.result == Trial.Result.KEPT) {
        offers.add(new Offer(needed, tuning.label(), trial.ratio, true));
      } else {
        trials.add(
            new Trial(
                tuning.label() + ", which would need an assertion", trial.ratio, trial.result));
      }
    }
  }

  private Trial tryOut(Tuning tuning, Plan holder, Plan challenger) {
    if (spent() + lastDuel / (double) budget >= 1) {
      return new Trial(tuning.label(), Double.NaN, Trial.Result.NO_TIME);
    }
    settings.progress().report(TASK, Math.min(0.99, spent()), tuning.label());
    long before = System.nanoTime();
    Optional<Duel> duel = duel(holder, challenger);
    lastDuel = System.nanoTime() - before;
    if (!duel.isPresent()) {
      return new Trial(tuning.label(), Double.NaN, Trial.Result.DIFFERS);
    }
    Trial.Result result =
        duel.get().challengerIsFaster()
            ? compare(tuning, holder, challenger)
            : Trial.Result.NOT_FASTER;
    return new Trial(tuning.label(), duel.get().ratio(), result);
  }

  /** Empty if a run fails, which the final check reports if the plan that is kept fails too. */
  private Optional<Duel> duel(Plan holder, Plan challenger) {
    try {
      return Optional.of(
          Duel.of(
              () -> stopwatch.wallNanos(holder.analysis()),
              () -> stopwatch.wallNanos(challenger.analysis()),
              this::hasTime));
    } catch (RunFailedException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Trial.Result compare(Tuning tuning, Plan holder, Plan challenger) {
    // What rests on no fact is proven by the analysis, and by the check of the final plan.
    if (!tuning.needsProof() && holder.analysis().marks().assertions().isEmpty()) {
      return Trial.Result.KEPT;
    }
    Verdict verdict = verifier.verify(holder.analysis(), challenger.analysis());
    if (verdict.outcome() != Verdict.Outcome.SAME) {
      return Trial.Result.DIFFERS;
    }
    boolean proven =
        verdict.unchecked().isEmpty()
            && !verdict.matches().isEmpty()
            && verdict.matches().stream().allMatch(match -> match.rows() > 0);
    return proven || !tuning.needsProof() ? Trial.Result.KEPT : Trial.Result.UNPROVEN;
  }

  private double spent() {
    return (System.nanoTime() - start) / (double) budget;
  }

  private boolean hasTime() {
    return spent() < 1;
  }
}
