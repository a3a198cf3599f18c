package flowopt.optimizer;

import flowopt.RunFailedException;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verifier;
import flowopt.profile.engine.Engine;
import flowopt.profile.measure.Rounds;
import flowopt.profile.sample.Progress;
import flowopt.profile.sample.RunSettings;
import flowopt.rewrite.Plan;
import java.time.Duration;
import java.util.Optional;

/** Runs a bundle on the sample with the real engine: is it faster, and does it write the same? */
final class Referee {
  /** A trial that has begun may go on until this multiple of the time allowed. */
  private static final double OVERTIME = 2;

  private final Engine engine;
  private final RunSettings settings;
  private final Optimization base;
  private final long start = System.nanoTime();
  private final long budget;

  Referee(Engine engine, RunSettings settings, Optimization base, Duration budget) {
    this.engine = engine;
    this.settings = settings.withProgress(Progress.NONE);
    this.base = base;
    this.budget = budget.toNanos();
  }

  /** The share of the time allowed that is gone. */
  double spent() {
    return (System.nanoTime() - start) / (double) budget;
  }

  Trial judge(Bundle bundle, Stake stake) {
    if (stake.isTooSmallToTime()) {
      return new Trial(bundle.label(), Double.NaN, Trial.Result.TOO_SMALL);
    }
    if (spent() >= 1) {
      return new Trial(bundle.label(), Double.NaN, Trial.Result.NO_TIME);
    }
    return race(bundle.holder, bundle.plan)
        .map(rounds -> new Trial(bundle.label(), rounds.ratio(), resultOf(bundle, stake, rounds)))
        .orElse(new Trial(bundle.label(), Double.NaN, Trial.Result.DIFFERS));
  }

  /** Empty if a run fails. The final check reports that if the plan that is kept does so too. */
  Optional<Rounds> race(Plan holder, Plan challenger) {
    try {
      return Optional.of(
          new Race(engine, settings, holder, base.cores())
              .accelerated(base.isAccelerated())
              .run(holder, challenger, () -> spent() < OVERTIME));
    } catch (RunFailedException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Trial.Result resultOf(Bundle bundle, Stake stake, Rounds rounds) {
    if (!rounds.isFaster()) {
      return Trial.Result.NOT_FASTER;
    }
    return stake.explains(rounds) ? compare(bundle) : Trial.Result.UNEXPLAINED;
  }

  private Trial.Result compare(Bundle bundle) {

    // What rests on no fact is proven by the analysis, and by the check of the final plan.
    if (bundle.holder.analysis().marks().assertions().isEmpty()) {
      return Trial.Result.KEPT;
    }
    Verdict verdict =
        new Verifier(engine, base.sampled(settings))
            .verify(bundle.holder.analysis(), bundle.plan.analysis());
    return verdict.foundNoFault() ? Trial.Result.KEPT : Trial.Result.DIFFERS;
  }
}
