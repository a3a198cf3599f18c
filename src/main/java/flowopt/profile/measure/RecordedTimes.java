package flowopt.profile.measure;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.DatabaseUse;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepTimes;
import flowopt.profile.store.RecordedRun;
import java.util.ArrayList;
import java.util.List;

/** Prefers what a production run took to a price or a guess, for steps that cannot be run here. */
public final class RecordedTimes {
  /** The CPU time that a step may spend on loading classes and in code that is not compiled yet. */
  private static final long WARM_UP_NANOS = 1_000_000_000;

  private RecordedTimes() {}

  /** The profile, with the run's figures for each step of which the harmless one has none. */
  public static Profile addTo(
      Profile profile, Profile harmless, Analysis analysis, RecordedRun run) {
    Profile recorded = run.profile(analysis);
    List<String> taken = new ArrayList<>();
    Profile all = profile;
    for (Step step : analysis.steps()) {
      StepProfile real = recorded.of(step).orElse(null);
      StepProfile rehearsed = profile.of(step).orElse(null);
      boolean tooShort = real != null && rehearsed != null && isTooShort(real.times());
      if (real != null && !harmless.of(step).isPresent() && !tooShort) {
        all = all.with(step, rehearsed == null ? real : merged(rehearsed, real, run.accelerated));
        taken.add(step.toString());
      }
    }
    return taken.isEmpty()
        ? all
        : all.withRemark(
            "The last recorded run gave the times of " + String.join(", ", taken) + ".");
  }

  /** Beside the warm times of the other steps, one that was mostly warm-up would seem slowest. */
  private static boolean isTooShort(StepTimes times) {
    boolean mostlyWaited = times.wallNanosPerRow() > 2 * times.cpuNanosPerRow();
    return times.sampleRows() == 0
        || (!mostlyWaited && times.cpuNanosPerRow() * times.sampleRows() < WARM_UP_NANOS);
  }

  /** Today's rows at the recorded time. The accelerator has no more to take from its own run. */
  private static StepProfile merged(StepProfile rehearsed, StepProfile real, boolean accelerated) {
    DatabaseUse use = accelerated ? null : rehearsed.database().orElse(null);
    return new StepProfile(
        rehearsed.rows(),
        real.times(),
        rehearsed.columns(),
        use == null ? null : use.recordedAt(real.times().wallNanosPerRow()));
  }
}
