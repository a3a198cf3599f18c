package flowopt.profile.measure;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.DatabaseUse;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.store.RecordedRun;
import java.util.ArrayList;
import java.util.List;

/** Prefers what a production run took to a price or a guess, for steps that cannot be run here. */
public final class RecordedTimes {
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
      boolean tooFewRows = real != null && rehearsed != null && real.times().sampleRows() == 0;
      if (real != null && !harmless.of(step).isPresent() && !tooFewRows) {
        all = all.with(step, rehearsed == null ? real : merged(rehearsed, real, run.accelerated));
        taken.add(step.toString());
      }
    }
    return taken.isEmpty()
        ? all
        : all.withRemark(
            "The last recorded run gave the times of " + String.join(", ", taken) + ".");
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
