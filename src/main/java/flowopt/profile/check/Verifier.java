package flowopt.profile.check;

import flowopt.analysis.Analysis;
import flowopt.profile.engine.Engine;
import flowopt.profile.sample.Refusals;
import flowopt.profile.sample.RunSettings;

/**
 * Runs two plans of a flow on the same input, as Pan would but with no target touched, and compares
 * what each target would get.
 */
public final class Verifier {
  private final Engine engine;
  private final RunSettings settings;

  public Verifier(Engine engine, RunSettings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  /**
   * Checks the second plan against the first. The timings are of one run each, and favour the
   * second unless a profile has warmed the engine. With a sample in the settings it makes two runs
   * when the plans agree; without, smaller runs of the first find a sample that it can afford. A
   * target that gets no rows from the sample is tried on larger ones, for up to the time limit.
   */
  public Verdict verify(Analysis first, Analysis second) {
    return Refusals.avoiding(
        settings, safe -> new Verification(engine, safe, first, second).run(false));
  }

  /** As {@link #verify}, then runs both in turn for the repeat time and keeps the best timings. */
  public Verdict verifyAndTime(Analysis first, Analysis second) {
    return Refusals.avoiding(
        settings, safe -> new Verification(engine, safe, first, second).run(true));
  }
}
