package flowopt.profile.measure;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.FailedRunException;
import flowopt.profile.run.Refusal;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.profile.sample.Refusals;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.SampleSizes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Measures each step of a flow alone, on a sample, and touches no target. Samples of growing size
 * warm the JVM and show how groups grow; the last size is repeated until its timings settle.
 */
public final class Profiler {
  private static final String PROFILING = "Profiling";
  private static final String PROBING = "Probing";

  /** Joint selectivities to about half a percent. */
  private static final long PROBE_ROWS = 10_000;

  /** The part of the progress bar for the growing samples. */
  private static final double GROWING_SHARE = 0.4;

  /** Short of 1, which only the end reports. */
  private static final double NEARLY_DONE = 0.99;

  private final Engine engine;
  private final RunSettings settings;
  private Surveys surveys;

  public Profiler(Engine engine, RunSettings settings) {
    this.engine = engine;
    this.settings = settings;
    surveys = new Surveys(engine, settings);
  }

  /**
   * Profiles the steps that are harmless.
   *
   * @throws RunFailedException if a run fails or passes the time limit
   */
  public Profile profile(Analysis analysis) {
    return inSession(analysis, true, this::profile);
  }

  /** Adds what can be learnt of the steps that {@link #profile} had to leave out. */
  public Profile withTargets(Analysis analysis, Profile harmless) {
    return new Targets(engine, settings, surveys, analysis, harmless).measure();
  }

  /**
   * One run on a few rows, which shows the columns of each step and the size of each source.
   *
   * @throws RunFailedException if the run fails or passes the time limit
   */
  public Profile glance(Analysis analysis) {
    return inSession(
        analysis,
        true,
        session -> {
          RunResult run = firstRun(session, SampleSizes.FIRST);
          Passes passes = new Passes();
          passes.add(run);
          return toProfile(session, Collections.singletonList(run), passes, SampleSizes.FIRST);
        });
  }

  private <T> T inSession(Analysis analysis, boolean afresh, Function<Session, T> work) {
    if (afresh) {
      settings.allowedSteps().forEach(analysis.flow()::step);
    }
    try {
      return Refusals.avoiding(
          settings,
          safe -> {
            surveys = afresh ? new Surveys(engine, safe) : surveys;
            return work.apply(new Session(engine, safe, surveys, analysis));
          });
    } catch (Session.Failed e) {
      throw new FailedRunException(analysis.flow().source(), e.failure);
    }
  }

  private RunResult firstRun(Session session, long sample) {
    RunRequest request = session.request(sample);
    session.sampling.askForSizes(request);
    RunResult run = session.run(request, PROFILING, 0, 0);
    surveys.noteSizes(session.sampling, run);
    return run;
  }

  /** One run for each sample size, up to the largest that is wanted, affordable and of use. */
  private Profile profile(Session session) {
    long wanted = settings.sample().orElse(SampleSizes.DEFAULT);
    long sample = Math.min(SampleSizes.FIRST, Math.max(1, wanted / 10));
    RunResult run = firstRun(session, sample);
    List<RunResult> bySize = new ArrayList<>();
    boolean whole = affordsAll(session, run, sample, wanted);
    // The first run saw the first rows, which are like no others if the source is sorted.
    if (!whole && surveys.take(session.harmless.analysis(), session.sampling, run, wanted)) {
      run = session.run(session.request(sample), PROFILING, 0, 0);
    }
    bySize.add(run);
    long next = whole ? wanted : next(session, run, sample);
    while (next > sample) {
      double from = GROWING_SHARE * sample / wanted;
      sample = next;
      run = session.run(session.request(sample), PROFILING, from, GROWING_SHARE * sample / wanted);
      bySize.add(run);
      next = next(session, run, sample);
    }
    Profile profile = toProfile(session, bySize, repeat(session, run, sample), sample);
    settings.progress().report(PROFILING, 1, "");
    return profile;
  }

  /** Whether the main sources are known to be so small that the next run may read them whole. */
  private boolean affordsAll(Session session, RunResult first, long sample, long wanted) {
    long largest =
        session.sampling.cutShort(first).stream()
            .filter(session.sampling::isOnMainPath)
            .mapToLong(source -> surveys.sizeOf(source).orElse(Long.MAX_VALUE))
            .max()
            .orElse(Long.MAX_VALUE);
    // A size may be an estimate.
    return largest <= Math.min(wanted, session.fitting(first, sample)) / 2
        && SampleSizes.affords((double) session.growingNanos(first) * largest / sample);
  }

  private long next(Session session, RunResult run, long sample) {
    if (!session.canGrow(run, sample)) {
      return sample;
    }
    if (settings.sample().isPresent()) {
      return (long) Math.min((double) settings.sample().getAsLong(), 10.0 * sample);
    }
    long next = SampleSizes.next(sample, session.growingNanos(run));
    long fitting = session.fitting(run, sample);
    return fitting >= next ? next : fitting >= 2 * sample ? fitting : sample;
  }

  private Passes repeat(Session session, RunResult first, long sample) {
    Passes passes = new Passes();
    passes.add(first);
    RunRequest request = session.request(sample);
    double budget = Math.max(1, settings.repeatTime().toNanos());
    long spent = first.requestNanos;
    // The first pass is colder, so two more are worth up to twice the budget.
    while (!passes.haveSettled(session.sampling.cutShort(first).isEmpty())
        && spent < (passes.count() < 3 ? 2 : 1) * budget) {
      double to = repeatingShare((spent + passes.last().requestNanos) / budget);
      passes.add(session.run(request, PROFILING, repeatingShare(spent / budget), to));
      spent += passes.last().requestNanos;
    }
    return passes;
  }

  private static double repeatingShare(double ofBudget) {
    return GROWING_SHARE + (1 - GROWING_SHARE) * Math.min(NEARLY_DONE, ofBudget);
  }

  private Profile toProfile(Session session, List<RunResult> bySize, Passes passes, long sample) {
    Map<Step, StepProfile> figures = session.figures(bySize, passes);
    List<Profile.Entry> entries = new ArrayList<>();
    for (Step step : session.harmless.analysis().steps()) {
      entries.add(
          new Profile.Entry(
              step, figures.get(step), session.harmless.refusalOf(step).orElse(null)));
    }
    List<Step> cut = session.sampling.cutShort(passes.last());
    Profile profile =
        new Profile(
            cut.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(session.taken(passes.last(), sample)),
            entries,
            Collections.emptyList());
    for (Step source : cut) {
      long read = passes.last().of(source.name()).rowsWritten;
      profile = surveys.remarkOn(source, read).map(profile::withRemark).orElse(profile);
    }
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
    return inSession(analysis, false, session -> probe(session, steps, field));
  }

  private Map<String, BitSet> probe(Session session, Collection<String> steps, String field) {
    Analysis analysis = session.harmless.analysis();
    RunRequest request = session.request(settings.sample().orElse(PROBE_ROWS));
    steps.forEach(name -> request.probes.put(analysis.flow().step(name).name(), field));
    RunResult result = session.run(request, PROBING, 0, NEARLY_DONE);
    Map<String, BitSet> values = new LinkedHashMap<>();
    for (String name : steps) {
      if (session.harmless.role(analysis.flow().step(name)) == HarmlessFlow.Role.RUNS) {
        values.put(name, result.of(name).probed);
      }
    }
    settings.progress().report(PROBING, 1, "");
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

  /** Those of which this profile has no figures, with what was found while it was made. */
  public static Map<Step, String> notRun(Analysis analysis, RunSettings settings, Profile made) {
    Map<String, Refusal> refused = new HashMap<>();
    for (Profile.Entry entry : made.entries()) {
      if (entry.refusal != null) {
        refused.put(entry.name, entry.refusal);
      }
    }
    Map<Step, String> reasons = notRun(analysis, settings.withRefused(refused));
    reasons.keySet().removeIf(step -> made.of(step).isPresent());
    return reasons;
  }
}
