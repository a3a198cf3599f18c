package flowopt.optimizer;

import flowopt.accelerator.AcceleratorMark;
import flowopt.accelerator.Forecast;
import flowopt.ktr.Flow;
import flowopt.profile.sample.RunSettings;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an interface asks of the {@link Pipeline}. It may ask for runs, but cannot decline the check
 * of a plan that was measured or tuned. Immutable.
 */
public final class Request {
  /** How long settings are tried unless the user says otherwise. */
  public static final Duration TUNING_TIME = Duration.ofSeconds(11);

  final Optimization optimization;
  final @Nullable Outcome chosen;
  RunSettings settings = RunSettings.DEFAULT;
  boolean measures;
  Duration tuningTime = Duration.ZERO;
  boolean checks;
  boolean times;
  boolean accelerates;
  boolean acceleratesManyRows;

  private Request(Optimization optimization, @Nullable Outcome chosen) {
    this.optimization = optimization;
    this.chosen = chosen;
    accelerates = AcceleratorMark.isOn(optimization.analysis().flow());
  }

  /** For the best plan at the costs that the optimization has. */
  public static Request toPlan(Optimization optimization) {
    return new Request(optimization, null);
  }

  /** For a plan that the user has seen, with the trials and the check that it has had. */
  public static Request toUse(Outcome outcome) {
    return new Request(outcome.optimization(), outcome);
  }

  private Request changed(Consumer<Request> edit) {
    Request copy = new Request(optimization, chosen);
    copy.settings = settings;
    copy.measures = measures;
    copy.tuningTime = tuningTime;
    copy.checks = checks;
    copy.times = times;
    copy.accelerates = accelerates;
    copy.acceleratesManyRows = acceleratesManyRows;
    edit.accept(copy);
    return copy;
  }

  public Request withSettings(RunSettings forRuns) {
    return changed(copy -> copy.settings = forRuns);
  }

  /** Takes the costs from a profiling run. */
  public Request measuring() {
    return changed(copy -> copy.measures = true);
  }

  /**
   * Also tries other settings, unless the costs are mere estimates. No trial starts after that
   * time.
   */
  public Request tuningFor(Duration time) {
    return changed(copy -> copy.tuningTime = time);
  }

  /** Checks the plan even if nothing was run to make it. */
  public Request checking(boolean wanted) {
    return changed(copy -> copy.checks = wanted);
  }

  /**
   * Whether the result has the accelerator's mark. Default: as the original. A flow without a
   * database step is given one only if many rows pass steps that the accelerator knows.
   */
  public Request accelerating(boolean wanted) {
    Flow flow = optimization.analysis().flow();
    return changed(
        copy -> {
          copy.accelerates = wanted && (AcceleratorMark.isOn(flow) || !Forecast.of(flow).isEmpty());
          copy.acceleratesManyRows = wanted;
        });
  }

  /** Checks the plan afresh, and then times it against the original. */
  public Request timing() {
    return changed(copy -> copy.times = true);
  }
}
