package flowopt.profile.measure;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.Refusal;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.profile.sample.Refusals;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.SampleSizes;
import flowopt.profile.sample.Sampling;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;

/**
 * Measures each step of a flow alone, on a sample, and touches no target. Samples of growing size
 * warm the JVM and show how groups grow; the last size is repeated until its timings settle.
 */
public final class Profiler {
  private static final String PROFILING = "Profiling";

  /** Joint selectivities to about half a percent. */
  private static final long PROBE_ROWS = 10_000;

  /** A staged run holds all of a step's output at once; this many values are about 400 MB. */
  private static final long MAX_VALUES = 8_000_000;

  /** The part of the progress bar for the growing samples. */
  private static final double GROWING_SHARE = 0.4;

  private final Engine engine;
  private final RunSettings settings;

  public Profiler(Engine engine, RunSettings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  /**
   * Profiles the flow.
   *
   * @throws RunFailedException if a run fails or passes the time limit
   */
  public Profile profile(Analysis analysis) {
    settings.allowedSteps().forEach(analysis.flow()::step);
    return Refusals.avoiding(settings, safe -> profile(new Session(analysis, safe, PROFILING)));
  }

  private Profile profile(Session session) {
    List<RunResult> bySize = session.grow();
    Passes passes = session.repeat(bySize.get(bySize.size() - 1));
    Profile profile = session.toProfile(bySize, passes);
    settings.progress().report(PROFILING, 1, "");
    return profile;
  }

  /**
   * Runs the harmless part of a flow once, on the settings' sample or else 10,000 rows. For each of
   * the steps, it returns the values of an Integer field in the rows written to any output but an
   * error hop. A step that was not run is left out.
   *
   * @throws RunFailedException if the run fails or passes the time limit
   */
  public Map<String, BitSet> probe(Analysis analysis, Collection<String> steps, String field) {
    return Refusals.avoiding(
        settings, safe -> probe(new Session(analysis, safe, "Probing"), steps, field));
  }

  private Map<String, BitSet> probe(Session session, Collection<String> steps, String field) {
    Analysis analysis = session.analysis;
    RunRequest request = session.request(settings.sample().orElse(PROBE_ROWS));
    steps.forEach(name -> request.probes.put(analysis.flow().step(name).name(), field));
    RunResult result = session.run(request, done -> done);
    Map<String, BitSet> values = new LinkedHashMap<>();
    for (String name : steps) {
      if (session.harmless.role(analysis.flow().step(name)) == HarmlessFlow.Role.RUNS) {
        values.put(name, result.of(name).probed);
      }
    }
    settings.progress().report(session.task, 1, "");
    return values;
  }

  /** The steps that profiling would not run, each with words that complete "Not run, since". */
  public static Map<Step, String> notRun(Analysis analysis, RunSettings settings) {
    HarmlessFlow harmless = new HarmlessFlow(analysis, settings);
    Map<Step, String> reasons = new LinkedHashMap<>();
    for (Step step : analysis.steps()) {
      harmless.whyNotRun(step).ifPresent(reason -> reasons.put(step, reason));
    }
    return reasons;
  }

  /** As the other, with the steps whose SQL was refused while this profile was made. */
  public static Map<Step, String> notRun(Analysis analysis, RunSettings settings, Profile made) {
    Map<String, Refusal> refused = new HashMap<>();
    for (Profile.Entry entry : made.entries()) {
      if (entry.refusal != null) {
        refused.put(entry.name, entry.refusal);
      }
    }
    return notRun(analysis, settings.withRefused(refused));
  }

  /** The runs of one flow. */
  private final class Session {
    final String task;
    final HarmlessFlow harmless;
    private final Analysis analysis;
    private final Sampling sampling;
    private long sample;
    private long lastRunNanos;

    Session(Analysis analysis, RunSettings safe, String task) {
      this.analysis = analysis;
      this.task = task;
      harmless = new HarmlessFlow(analysis, safe);
      sampling = new Sampling(harmless);
    }

    /** One run for each sample size, up to the largest that is wanted, affordable and of use. */
    List<RunResult> grow() {
      List<RunResult> bySize = new ArrayList<>();
      long wanted = settings.sample().orElse(SampleSizes.DEFAULT);
      long next = Math.min(SampleSizes.FIRST, Math.max(1, wanted / 10));
      while (next > sample) {
        double before = GROWING_SHARE * sample / wanted;
        double span = GROWING_SHARE * (next - sample) / wanted;
        sample = next;
        RunRequest request = request(sample);
        if (bySize.isEmpty()) {
          sampling.askForSizes(request);
        }
        RunResult run = run(request, done -> before + span * done);
        bySize.add(run);
        if (sampling.canGrow(run)) {
          next = settings.sample().isPresent() ? Math.min(wanted, sample * 10) : affordable(run);
        }
      }
      return bySize;
    }

    private long affordable(RunResult run) {
      long nanos = 0;
      long values = 1;
      for (Step step : harmless.running()) {
        if (sampling.isOnMainPath(step)) {
          StepRun seen = run.of(step.name());
          nanos += seen.rowWallNanos;
          values = Math.max(values, seen.rowsWritten * seen.columns.size());
        }
      }
      long next = SampleSizes.next(sample, nanos);
      long fitting = MAX_VALUES * sample / values;
      return fitting >= next ? next : fitting >= 2 * sample ? fitting : sample;
    }

    Passes repeat(RunResult first) {
      Passes passes = new Passes();
      passes.add(first);
      RunRequest request = request(sample);
      double budget = Math.max(1, settings.repeatTime().toNanos());
      long spent = lastRunNanos;
      // The first pass is colder, so two more are worth up to twice the budget.
      while (!passes.haveSettled() && spent < (passes.count() < 3 ? 2 : 1) * budget) {
        long before = spent;
        long expected = lastRunNanos;
        passes.add(run(request, done -> repeatingShare((before + expected * done) / budget)));
        spent += lastRunNanos;
      }
      return passes;
    }

    /** Short of 1, which only the end reports. */
    private double repeatingShare(double ofBudget) {
      return GROWING_SHARE + (1 - GROWING_SHARE) * Math.min(0.99, ofBudget);
    }

    RunRequest request(long rows) {
      RunRequest request = harmless.request(RunRequest.Mode.STAGED, sampling.limits(rows));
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

    RunResult run(RunRequest request, DoubleUnaryOperator overall) {
      settings.progress().report(task, overall.applyAsDouble(0), "");
      RunResult result =
          harmless.run(
              engine,
              request,
              settings.timeLimit(),
              at -> settings.progress().report(task, overall.applyAsDouble(at.done), at.step));
      if (result.failure != null) {
        throw new RunFailedException(analysis.flow().source() + ": " + result.failure);
      }
      lastRunNanos = result.requestNanos;
      return result;
    }

    Profile toProfile(List<RunResult> bySize, Passes passes) {
      RunResult largest = bySize.get(bySize.size() - 1);
      FullSize fullSize = new FullSize(harmless, sampling, bySize);
      List<Profile.Entry> entries = new ArrayList<>();
      for (Step step : analysis.steps()) {
        StepProfile measured =
            harmless.role(step) != HarmlessFlow.Role.RUNS
                ? null
                : new StepProfile(
                    fullSize.of(step),
                    passes.timesOf(step.name()),
                    largest.of(step.name()).columns);
        entries.add(new Profile.Entry(step, measured, harmless.refusalOf(step).orElse(null)));
      }
      return new Profile(
          sampling.cutShort(largest).isEmpty() ? OptionalLong.empty() : OptionalLong.of(sample),
          entries,
          Collections.emptyList());
    }
  }
}
