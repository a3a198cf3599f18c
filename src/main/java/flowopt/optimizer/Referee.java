package flowopt.optimizer;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.profile.Engine;
import flowopt.profile.Profiler;
import flowopt.profile.Progress;
import flowopt.profile.RunSettings;
import flowopt.profile.Stopwatch;
import flowopt.profile.Verdict;
import flowopt.profile.Verifier;
import flowopt.rewrite.Plan;
import flowopt.rewrite.tune.Tuning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs a bundle on the sample with the real engine: is it faster, and does it write the same? */
final class Referee {
  /** For the passes of one profile. The JVM is warm by now, so three are mostly enough. */
  private static final Duration PASSES = Duration.ofMillis(700);

  /** A duel that has begun may take the run to this multiple of the time allowed. */
  private static final double OVERTIME = 1.25;

  /** A short, warm run overrates these changes: a gain of a tenth can be a loss in a full run. */
  private static final double THREAD_MARGIN = 1.15;

  private final Engine engine;
  private final RunSettings profiling;
  private final Stopwatch stopwatch;
  private final Verifier verifier;
  private final int cores;
  private final long start = System.nanoTime();
  private final long budget;

  Referee(Engine engine, RunSettings settings, Analysis original, int cores, Duration budget) {
    RunSettings silent = settings.withProgress(Progress.NONE);
    this.engine = engine;
    profiling = silent.withRepeatTime(PASSES);
    stopwatch = new Stopwatch(engine, settings, original);
    verifier = new Verifier(engine, silent);
    this.cores = cores;
    this.budget = budget.toNanos();
  }

  /** The share of the time allowed that is gone. */
  double spent() {
    return (System.nanoTime() - start) / (double) budget;
  }

  /** The plan at the costs that it has here and now. */
  Plan measure(Plan plan) {
    return unlessItFails(() -> Reprofile.measure(profiler(plan), plan)).orElse(plan);
  }

  /** The plan may have removed a step that the user allowed to run. */
  private Profiler profiler(Plan plan) {
    List<String> allowed = new ArrayList<>(profiling.allowedSteps());
    allowed.removeIf(name -> !plan.flow().find(name).isPresent());
    return new Profiler(engine, profiling.withAllowedSteps(allowed));
  }

  /**
   * Starts only within the given multiple of the time allowed. Leaves the bundle's plan at the
   * costs that were measured.
   */
  Trial judge(Bundle bundle, double allowance) {
    if (spent() >= allowance) {
      return new Trial(bundle.label(), Double.NaN, Trial.Result.NO_TIME);
    }
    return unlessItFails(
            () -> bundle.has(Tuning::isAboutThreads) ? byDuel(bundle) : byProfile(bundle))
        .orElse(new Trial(bundle.label(), Double.NaN, Trial.Result.DIFFERS));
  }

  private Trial byDuel(Bundle bundle) {
    Duel duel = runInTurn(bundle.holder, bundle.plan);
    return conclude(
        bundle, duel.ratio(), duel.challengerIsFaster() && duel.ratio() > THREAD_MARGIN);
  }

  private Trial byProfile(Bundle bundle) {
    Reprofile reprofile = new Reprofile(profiler(bundle.plan), bundle.holder, bundle.plan, cores);
    bundle.plan = reprofile.measured;
    return conclude(bundle, reprofile.ratio(), reprofile.challengerIsFaster());
  }

  private Trial conclude(Bundle bundle, double ratio, boolean faster) {
    return new Trial(bundle.label(), ratio, faster ? compare(bundle) : Trial.Result.NOT_FASTER);
  }

  Optional<Duel> duel(Plan holder, Plan challenger) {
    return unlessItFails(() -> runInTurn(holder, challenger));
  }

  private Duel runInTurn(Plan holder, Plan challenger) {
    return Duel.of(
        () -> stopwatch.wallNanos(holder.analysis()),
        () -> stopwatch.wallNanos(challenger.analysis()),
        () -> spent() < OVERTIME);
  }

  /** The final check reports a failure if the plan that is kept has it too. */
  private static <T> Optional<T> unlessItFails(Supplier<T> runs) {
    try {
      return Optional.of(runs.get());
    } catch (RunFailedException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Trial.Result compare(Bundle bundle) {
    boolean needsProof = bundle.has(Tuning::needsProof);
    // What rests on no fact is proven by the analysis, and by the check of the final plan.
    if (!needsProof && bundle.holder.analysis().marks().assertions().isEmpty()) {
      return Trial.Result.KEPT;
    }
    Verdict verdict = verifier.verify(bundle.holder.analysis(), bundle.plan.analysis());
    if (!verdict.foundNoFault()) {
      return Trial.Result.DIFFERS;
    }
    boolean proven = verdict.outcome() == Verdict.Outcome.SAME;
    return proven || !needsProof ? Trial.Result.KEPT : Trial.Result.UNPROVEN;
  }
}
