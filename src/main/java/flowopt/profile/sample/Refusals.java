package flowopt.profile.sample;

import flowopt.profile.run.Refusal;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Steps whose SQL the engine would not send. Only the database can tell, so they are found during a
 * run, and the work then starts again with them among the steps that are not run.
 */
public final class Refusals extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final HashMap<String, Refusal> reasons;

  public Refusals(Map<String, Refusal> reasons) {
    super(reasons.keySet().toString());
    this.reasons = new HashMap<>(reasons);
  }

  public Map<String, Refusal> reasons() {
    return Collections.unmodifiableMap(reasons);
  }

  /** Ends, since a refused step is no part of the next attempt. */
  public static <T> T avoiding(RunSettings settings, Function<RunSettings, T> work) {
    RunSettings next = settings;
    while (true) {
      try {
        return work.apply(next);
      } catch (Refusals found) {
        next = next.withRefused(found.reasons);
      }
    }
  }
}
