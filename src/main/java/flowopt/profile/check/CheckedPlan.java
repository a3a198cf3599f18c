package flowopt.profile.check;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.Settings;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.Failure;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.profile.sample.Progress;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.Sampling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One of the two flows of a check. */
final class CheckedPlan {
  static final String CHECKING = "Checking";

  /** A run failed or hung. */
  static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final Failure failure;
    final boolean inFirst;

    Failed(Failure failure, boolean inFirst) {
      this.failure = failure;
      this.inFirst = inFirst;
    }
  }

  final Analysis analysis;
  final HarmlessFlow harmless;
  final Sampling sampling;
  private final Engine engine;
  private final RunSettings settings;
  private final boolean isFirst;

  CheckedPlan(Engine engine, RunSettings settings, Analysis analysis, boolean isFirst) {
    this.engine = engine;
    this.settings = settings;
    this.analysis = analysis;
    this.isFirst = isFirst;
    harmless = new HarmlessFlow(analysis, settings);
    sampling = new Sampling(harmless);
  }

  List<Step> targets() {
    return analysis.steps().stream().filter(this::isTarget).collect(Collectors.toList());
  }

  private boolean isTarget(Step step) {
    return (analysis.isTarget(step)
            || harmless.refusalOf(step).filter(why -> why.writesRows).isPresent())
        && harmless.role(step) != HarmlessFlow.Role.IDLE;
  }

  boolean hasTarget(Step named) {
    return analysis.flow().find(named.name()).filter(this::isTarget).isPresent();
  }

  boolean hasInput(Step named) {
    return !analysis.flow().inputs(named).isEmpty();
  }

  /** This plan's step with the name and the settings of the other plan's. */
  Optional<Step> twinOf(Step step, CheckedPlan other) {
    return analysis.flow().find(step.name()).filter(own -> setup(own).equals(other.setup(step)));
  }

  /** The sources that read outside data, and are set up alike in both plans. */
  List<String> readersSharedWith(CheckedPlan other) {
    return harmless.running().stream()
        .filter(this::isReader)
        .filter(step -> other.twinOf(step, this).filter(other::isReader).isPresent())
        .map(Step::name)
        .collect(Collectors.toList());
  }

  /** Another source, such as Get system info, may tell of its own flow. */
  private boolean isReader(Step step) {
    return !hasInput(step)
        && harmless.role(step) == HarmlessFlow.Role.RUNS
        && Sampling.readsOutsideData(step);
  }

  private String setup(Step step) {
    return Settings.resolved(step, analysis.flow(), analysis.knowledge().variables());
  }

  /** A source is cut where the first plan cuts it, whatever this plan does with its rows. */
  RunRequest request(long sample, CheckedPlan first) {
    Map<String, Long> limits = sampling.limits(sample);
    first
        .sampling
        .limits(sample)
        .forEach(
            (source, limit) ->
                analysis.flow().find(source).ifPresent(own -> limits.replace(own.name(), limit)));
    return harmless.request(RunRequest.Mode.LIVE, limits);
  }

  void watch(RunRequest request, String source, boolean replayed) {
    Step own = analysis.flow().step(source);
    request.watchedSources.put(own.name(), setup(own));
    if (replayed) {
      request.replayedSources.add(own.name());
    }
  }

  RunResult check(RunRequest request) {
    double before = isFirst ? 0 : 0.5;
    return run(
        request, (task, done, step) -> settings.progress().report(task, before + done / 2, step));
  }

  RunResult run(RunRequest request, Progress progress) {
    progress.report(CHECKING, 0, "");
    RunResult result =
        harmless.run(
            engine,
            request,
            settings.timeLimit(),
            at -> progress.report(CHECKING, at.done, at.step));
    if (result.failure != null) {
      throw new Failed(result.failure, isFirst);
    }
    return result;
  }
}
