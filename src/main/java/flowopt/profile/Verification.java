package flowopt.profile;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunRequest.Replay;
import flowopt.profile.run.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;

/** One check of two plans. */
final class Verification {
  private static final String CHECKING = "Checking";
  private static final String TIMING = "Timing";

  private final Engine engine;
  private final RunSettings settings;
  private final Plan first;
  private final Plan second;
  private final Verdict verdict = new Verdict();
  private final List<TargetCheck> checks = new ArrayList<>();

  /** The sources that are set up alike in both plans, and so should give both the same rows. */
  private final List<String> sharedSources = new ArrayList<>();

  private long sample;

  Verification(Engine engine, RunSettings settings, Analysis first, Analysis second) {
    this.engine = engine;
    this.settings = settings;
    this.first = new Plan(first, 0);
    this.second = new Plan(second, 0.5);
    settings.allowedSteps().stream()
        .filter(name -> !second.flow().find(name).isPresent())
        .forEach(first.flow()::step);
  }

  Verdict run(boolean timeAgain) {
    pairTargets();
    for (Step step : first.harmless.running()) {
      if (first.isSource(step) && second.twinOf(step, first).filter(second::isSource).isPresent()) {
        sharedSources.add(step.name());
      }
    }
    try {
      compare();
      settings.progress().report(CHECKING, 1, "");
      if (timeAgain && verdict.differences.isEmpty()) {
        time();
      }
    } catch (PlanFailed e) {
      verdict.matches.clear();
    }
    return verdict;
  }

  private void pairTargets() {
    for (Step target : first.targets()) {
      if (!second.hasTarget(target)) {
        verdict.differences.add(new Difference(target.name(), "only the first plan has it"));
      } else if (!second.twinOf(target, first).isPresent()) {
        verdict.differences.add(new Difference(target.name(), "its own settings differ"));
      } else if (first.hasInput(target) != second.hasInput(target)) {
        verdict.differences.add(new Difference(target.name(), "only one plan sends it rows"));
      } else if (first.hasInput(target)) {
        TargetCheck check = new TargetCheck(first.analysis, target);
        Optional<String> obstacle = check.obstacle(first.harmless, second.harmless);
        if (obstacle.isPresent()) {
          verdict.unchecked.put(target.name(), obstacle.get());
        } else {
          checks.add(check);
        }
      }
    }
    for (Step target : second.targets()) {
      if (!first.hasTarget(target)) {
        verdict.differences.add(new Difference(target.name(), "only the second plan has it"));
      }
    }
  }

  private void compare() throws PlanFailed {
    RunResult a = runFirstOnLargestSample();
    RunResult b = second.run(Replay.OFF);
    verdict.first = timing(a);
    verdict.second = timing(b);
    noteSampled(first, a);
    noteSampled(second, b);
    Replay replay = Replay.OFF;
    if (differ(a, b)) {
      verdict.replayed.addAll(sourcesThatChanged(a, b));
    }
    if (!verdict.replayed.isEmpty()) {
      replay = Replay.PLAY;
      a = first.run(Replay.RECORD);
      b = second.run(replay);
    }
    // A difference proves nothing at a target where the first plan does not even repeat itself.
    RunResult again = differ(a, b) ? first.run(replay) : a;
    for (TargetCheck check : checks) {
      Optional<Difference> difference = check.compare(a, b);
      if (!difference.isPresent() && check.match(a).rows() == 0) {
        verdict.unchecked.put(check.name(), "it got no rows");
      } else if (!difference.isPresent()) {
        verdict.matches.add(check.match(a));
      } else if (check
          .compare(a, again)
          .filter(own -> excuses(own, difference.get()))
          .isPresent()) {
        verdict.unchecked.put(check.name(), "the first plan gives it other rows on every run");
      } else {
        verdict.differences.add(difference.get());
      }
    }
  }

  /** Values that vary from run to run do not explain other columns. */
  private static boolean excuses(Difference betweenOwnRuns, Difference betweenPlans) {
    return betweenPlans.row().isPresent() || !betweenOwnRuns.row().isPresent();
  }

  private RunResult runFirstOnLargestSample() throws PlanFailed {
    sample = settings.sample().orElse(SampleSizes.FIRST);
    RunResult run = first.run(Replay.OFF);
    long growingNanos = 0;
    while (!settings.sample().isPresent() && first.sampling.canGrow(run)) {
      long smaller = sample;
      long smallerNanos = run.wallNanos;
      sample = SampleSizes.next(sample, growingNanos);
      if (sample == smaller) {
        break;
      }
      run = first.run(Replay.OFF);
      // The two runs share the time for set-up and lookup sides.
      growingNanos = (run.wallNanos - smallerNanos) * sample / (sample - smaller);
    }
    return run;
  }

  private boolean differ(RunResult a, RunResult b) {
    return checks.stream().anyMatch(check -> check.compare(a, b).isPresent());
  }

  private List<String> sourcesThatChanged(RunResult a, RunResult b) {
    return sharedSources.stream()
        .filter(source -> a.of(source).outputHash != b.of(source).outputHash)
        .collect(Collectors.toList());
  }

  private void noteSampled(Plan plan, RunResult run) {
    for (Step source : plan.sampling.cutShort(run)) {
      verdict.sampled.putIfAbsent(source.name(), run.of(source.name()).rowsWritten);
    }
  }

  private void time() throws PlanFailed {
    long start = System.nanoTime();
    DoubleSupplier spent =
        () -> (System.nanoTime() - start) / (settings.repeatTime().toNanos() + 1.0);
    verdict.rounds =
        Rounds.run(
            () -> time(first, spent), () -> time(second, spent), () -> spent.getAsDouble() < 1);
    settings.progress().report(TIMING, 1, "");
  }

  private long time(Plan plan, DoubleSupplier spent) {
    settings.progress().report(TIMING, Math.min(0.99, spent.getAsDouble()), "");
    RunResult run = plan.time();
    if (plan.equals(first)) {
      verdict.first = faster(verdict.first, run);
    } else {
      verdict.second = faster(verdict.second, run);
    }
    return run.wallNanos;
  }

  private static Verdict.Timing faster(Verdict.Timing best, RunResult run) {
    return run.wallNanos < best.wall().toNanos() ? timing(run) : best;
  }

  private static Verdict.Timing timing(RunResult run) {
    return new Verdict.Timing(run.wallNanos, run.cpuNanos);
  }

  /** Ends the check; the verdict holds the failure. */
  private static final class PlanFailed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** One of the two flows. */
  private final class Plan {
    final Analysis analysis;
    final HarmlessFlow harmless;
    final Sampling sampling;
    private final double progressBefore;

    Plan(Analysis analysis, double progressBefore) {
      this.analysis = analysis;
      this.progressBefore = progressBefore;
      harmless = new HarmlessFlow(analysis, settings);
      sampling = new Sampling(harmless);
    }

    List<Step> targets() {
      return analysis.steps().stream().filter(this::isTarget).collect(Collectors.toList());
    }

    private boolean isTarget(Step step) {
      return analysis.isTarget(step) && harmless.role(step) != HarmlessFlow.Role.IDLE;
    }

    boolean hasTarget(Step named) {
      return analysis.flow().find(named.name()).filter(this::isTarget).isPresent();
    }

    boolean hasInput(Step named) {
      return !analysis.flow().inputs(named).isEmpty();
    }

    boolean isSource(Step step) {
      return !hasInput(step) && harmless.role(step) == HarmlessFlow.Role.RUNS;
    }

    /** This plan's step with the name and the settings of the other plan's. */
    Optional<Step> twinOf(Step step, Plan other) {
      return analysis.flow().find(step.name()).filter(own -> setup(own).equals(other.setup(step)));
    }

    private String setup(Step step) {
      return Settings.resolved(step, analysis.flow(), analysis.knowledge().variables());
    }

    RunResult run(Replay replay) throws PlanFailed {
      RunRequest request = request();
      checks.forEach(check -> request.captures.addAll(check.captures(analysis)));
      for (String source : replay == Replay.OFF ? sharedSources : verdict.replayed) {
        request.watchedSources.add(analysis.flow().step(source).name());
      }
      request.replay = replay;
      return execute(
          request,
          (task, done, step) -> settings.progress().report(task, progressBefore + done / 2, step));
    }

    RunResult time() throws PlanFailed {
      return execute(request(), Progress.NONE);
    }

    /** A source is cut where the first plan cuts it, whatever this plan does with its rows. */
    private RunRequest request() {
      Map<String, Long> limits = sampling.limits(sample);
      first.sampling.limits(sample).forEach((name, limit) -> limitAlike(limits, name, limit));
      return harmless.request(RunRequest.Mode.LIVE, limits);
    }

    private void limitAlike(Map<String, Long> limits, String source, long limit) {
      analysis.flow().find(source).ifPresent(own -> limits.replace(own.name(), limit));
    }

    private RunResult execute(RunRequest request, Progress progress) throws PlanFailed {
      progress.report(CHECKING, 0, "");
      RunResult result =
          engine.run(
              request, settings.timeLimit(), at -> progress.report(CHECKING, at.done, at.step));
      if (result.failure != null) {
        verdict.failure = result.failure;
        verdict.firstFailed = equals(first);
        throw new PlanFailed();
      }
      return result;
    }
  }
}
