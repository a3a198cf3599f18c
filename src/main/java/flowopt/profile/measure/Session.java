package flowopt.profile.measure;

import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.StepProfile;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.Failure;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.Sampling;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The staged runs of one flow. */
final class Session {
  /** A staged run holds all of a step's input and output at once, beside the rows of surveys. */
  private static final int HEAP_PART = 5;

  final HarmlessFlow harmless;
  final Sampling sampling;
  private final Engine engine;
  private final RunSettings settings;
  private final Surveys surveys;
  private final Analysis analysis;

  /** A run has failed. */
  static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final Failure failure;

    Failed(Failure failure) {
      this.failure = failure;
    }
  }

  Session(Engine engine, RunSettings settings, Surveys surveys, Analysis analysis) {
    this.engine = engine;
    this.settings = settings;
    this.surveys = surveys;
    this.analysis = analysis;
    harmless = new HarmlessFlow(analysis, settings);
    sampling = new Sampling(harmless);
  }

  RunRequest request(long rows) {
    RunRequest request = harmless.request(RunRequest.Mode.STAGED, sampling.limits(rows));
    surveys.applyTo(request);
    for (Hop hop : analysis.flow().hops()) {
      if (analysis.isInfoHop(hop)) {
        request
            .infoInputs
            .computeIfAbsent(hop.to().name(), step -> new HashSet<>())
            .add(hop.from().name());
      }
    }
    return request;
  }

  /** The run fills the part of the task's progress bar between the two shares. */
  RunResult run(RunRequest request, String task, double from, double to) {
    settings.progress().report(task, from, "");
    RunResult result =
        harmless.run(
            engine,
            request,
            settings.timeLimit(),
            at -> settings.progress().report(task, from + (to - from) * at.done, at.step));
    if (result.failure != null) {
      throw new Failed(result.failure);
    }
    return result;
  }

  /** The run's true sample, which is smaller than the one asked for if its rows did not fit. */
  long taken(RunResult run, long sample) {
    return sampling.cutShort(run).stream()
        .filter(sampling::isOnMainPath)
        .mapToLong(source -> Math.min(sample, run.of(source.name()).rowsWritten))
        .max()
        .orElse(sample);
  }

  /** Whether a larger sample would show more. */
  boolean canGrow(RunResult run, long sample) {
    return sampling.canGrow(run) && taken(run, sample) == sample;
  }

  /** The part of the run's time that grows with the sample. */
  long growingNanos(RunResult run) {
    return onMainPath(run).mapToLong(step -> step.rowWallNanos).sum();
  }

  /** The largest sample whose rows fit in memory, judging by a run on the given one. */
  long fitting(RunResult run, long sample) {
    double bytes =
        Math.max(1, onMainPath(run).mapToLong(step -> step.bytesWritten).max().orElse(0));
    return (long) (sample * (double) run.heapBytes / HEAP_PART / bytes);
  }

  private Stream<StepRun> onMainPath(RunResult run) {
    return harmless.running().stream()
        .filter(sampling::isOnMainPath)
        .map(step -> run.of(step.name()));
  }

  /** The figures of the steps that ran. The runs are one for each sample size, the largest last. */
  Map<Step, StepProfile> figures(List<RunResult> bySize, Passes passes) {
    FullSize fullSize = new FullSize(harmless, sampling, surveys, bySize);
    Map<Step, StepProfile> figures = new LinkedHashMap<>();
    for (Step step : harmless.running()) {
      figures.put(
          step,
          DatabaseTimes.of(
              step, fullSize.of(step), passes.timesOf(step.name()), passes.last().of(step.name())));
    }
    return figures;
  }
}
