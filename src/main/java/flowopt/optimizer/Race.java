package flowopt.optimizer;

import flowopt.accelerator.AcceleratorMark;
import flowopt.analysis.Analysis;
import flowopt.profile.engine.Engine;
import flowopt.profile.measure.Rounds;
import flowopt.profile.measure.Stopwatch;
import flowopt.profile.sample.RunSettings;
import flowopt.rewrite.Plan;
import java.util.function.BooleanSupplier;

/**
 * Times two plans in turn for the full input. Set-up weighs too much in a sample, so each plan also
 * runs on a tenth of it, and only the difference is scaled up.
 */
final class Race {
  /** Several rounds must fit into a few seconds. */
  private static final double RUN_NANOS = 600e6;

  private static final long LEAST_ROWS = 100;
  private static final int PART = 10;

  private final Stopwatch onSample;
  private final Stopwatch onPart;

  /** The rows beyond the sample, as a multiple of those between the part and the sample. */
  private final double beyond;

  private boolean accelerated;

  /** The plan tells the size of the input and, unless the settings do, how much of it to read. */
  Race(Engine engine, RunSettings settings, Plan plan, int cores) {
    double all =
        Stopwatch.mainSources(plan.analysis(), settings).stream()
            .mapToDouble(plan.forecast()::rowsOut)
            .max()
            .orElse(0);
    double affordable = all * RUN_NANOS / Math.max(1, plan.forecast().wall(cores));
    long sample = settings.sample().orElse(Math.max(LEAST_ROWS, (long) affordable));
    long part = sample / PART;
    onSample = new Stopwatch(engine, settings.withSample(sample), plan.analysis());
    onPart = new Stopwatch(engine, settings.withSample(Math.max(1, part)), plan.analysis());
    beyond = part == 0 ? 0 : Math.max(0, all - sample) / (sample - part);
  }

  /** Whether the plans will run with the accelerator, which leaves many tunings nothing to gain. */
  Race accelerated(boolean marked) {
    accelerated = marked;
    return this;
  }

  Rounds run(Plan holder, Plan challenger, BooleanSupplier hasTime) {
    Analysis first = asRun(holder.analysis());
    Analysis second = asRun(challenger.analysis());
    // The first runs meet code that is cold.
    onSample.wallNanos(first);
    onSample.wallNanos(second);
    return Rounds.run(() -> fullNanos(first), () -> fullNanos(second), hasTime);
  }

  private Analysis asRun(Analysis plan) {
    return accelerated ? Analysis.of(AcceleratorMark.add(plan.flow()), plan.knowledge()) : plan;
  }

  private double fullNanos(Analysis plan) {
    long sample = onSample.wallNanos(plan);
    return beyond > 0 ? sample + beyond * Math.max(0, sample - onPart.wallNanos(plan)) : sample;
  }
}
