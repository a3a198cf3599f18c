package flowopt.profile.measure;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.profile.sample.Refusals;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.SampleSizes;
import flowopt.profile.sample.Sampling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Times plans of one flow as Pan would run them, on the same sample and with no target touched. */
public final class Stopwatch {
  private final Engine engine;
  private final RunSettings settings;
  private final Map<String, Long> limits;

  /** Every plan's sources are cut where those of the given flow are. */
  public Stopwatch(Engine engine, RunSettings settings, Analysis flow) {
    this.engine = engine;
    this.settings = settings;
    limits =
        new Sampling(new HarmlessFlow(flow, settings))
            .limits(settings.sample().orElse(SampleSizes.DEFAULT));
  }

  /** The sources that a sample cuts short, as it does not a lookup's or a join's second side. */
  public static List<Step> mainSources(Analysis flow, RunSettings settings) {
    Sampling sampling = new Sampling(new HarmlessFlow(flow, settings));
    return sampling.limits(1).keySet().stream()
        .map(flow.flow()::step)
        .filter(sampling::isOnMainPath)
        .collect(Collectors.toList());
  }

  /**
   * From the start of the first step to the end of the last.
   *
   * @throws RunFailedException if the run fails or passes the time limit
   */
  public long wallNanos(Analysis plan) {
    Map<String, Long> own = new HashMap<>(limits);
    own.keySet().removeIf(source -> !plan.flow().find(source).isPresent());
    RunResult result =
        Refusals.avoiding(
            settings,
            safe -> {
              HarmlessFlow harmless = new HarmlessFlow(plan, safe);
              RunRequest request = harmless.request(RunRequest.Mode.LIVE, own);
              return harmless.run(engine, request, safe.timeLimit(), activity -> {});
            });
    if (result.failure != null) {
      throw new RunFailedException(plan.flow().source() + ": " + result.failure);
    }
    return result.wallNanos;
  }
}
