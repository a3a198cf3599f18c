package flowopt.profile.measure;

import flowopt.accelerator.StepKind;
import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.Settings;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.engine.Engine;
import flowopt.profile.run.Refusal;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.sample.Mappings;
import flowopt.profile.sample.Refusals;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.SampleSizes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Times the steps that a profile had to leave out: targets, in a rehearsal that writes nothing,
 * mappings, and the steps behind both. These runs are apart from the profile's own, so a slow
 * target does not shrink its sample, and a failure here only leaves a cost unknown.
 */
final class Targets {
  private static final String TASK = "Pricing targets";

  /** How long a run should take, and how long one step may. */
  private static final double RUN_NANOS = 1.2e9;

  private static final long STEP_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** A target whose database does not answer must not hold a profile up for long. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** How long runs are repeated while the JIT still makes them faster. */
  private static final double ALL_NANOS = 6e9;

  /** A run that takes more than this share of the one before has stopped getting faster. */
  private static final double SETTLED = 0.9;

  private static final double LEAST_GROWTH = 1.5;
  private static final double MOST_GROWTH = 100;

  /** Steps that take less than this in all are not worth a second look. */
  private static final double TRIFLE_NANOS = 20e6;

  private final Engine engine;
  private final Surveys surveys;
  private final Analysis analysis;
  private final Profile known;
  private final Mappings mappings;
  private final RunSettings settings;
  private final Map<String, Refusal> refused = new LinkedHashMap<>();

  Targets(Engine engine, RunSettings settings, Surveys surveys, Analysis analysis, Profile known) {
    this.engine = engine;
    this.surveys = surveys;
    this.analysis = analysis;
    this.known = known;
    mappings = new Mappings(analysis, known);
    known.entries().stream()
        .filter(entry -> entry.refusal != null)
        .forEach(entry -> refused.put(entry.name, entry.refusal));
    List<String> allowed = new ArrayList<>(settings.allowedSteps());
    allowed.removeIf(name -> !seesTrueRows(analysis.flow().step(name)));
    double setUp =
        analysis.steps().stream()
            .mapToDouble(step -> known.of(step).map(own -> own.times().fixedNanos()).orElse(0.0))
            .sum();
    Duration patience = PATIENCE.plusNanos((long) (3 * setUp));
    this.settings =
        settings
            .withAllowedSteps(allowed)
            .withTimeLimit(Collections.min(Arrays.asList(patience, settings.timeLimit())))
            .rehearsing();
  }

  /** A step that may really write must not get rows that a rehearsal has made up or cut short. */
  private boolean seesTrueRows(Step step) {
    return known.of(step).isPresent()
        && Topology.upstream(analysis.flow(), step).stream().allMatch(this::isKnown)
        && !Topology.downstream(analysis.flow(), step).stream().allMatch(this::isKnown);
  }

  private boolean isKnown(Step step) {
    return analysis.flow().find(step.name()).flatMap(known::of).isPresent();
  }

  Profile measure() {
    while (true) {
      Session session =
          new Session(engine, settings.withRefused(refused), surveys, mappings.inlined());
      List<Step> fresh = new ArrayList<>(session.harmless.running());
      fresh.removeIf(this::isKnown);
      if (fresh.isEmpty()) {
        return merged(Collections.emptyMap());
      }
      try {
        Map<Step, StepProfile> figures = time(session, fresh);
        settings.progress().report(TASK, 1, "");
        return merged(figures);
      } catch (Refusals found) {
        refused.putAll(found.reasons());
      } catch (Session.Failed e) {
        Refusal why = Refusal.ofConnection("in a run without writes, " + e.failure.cause());
        List<Step> blamed = new ArrayList<>(fresh);
        blamed.removeIf(step -> !step.name().equals(e.failure.step()));
        (blamed.isEmpty() || e.failure.isHang() ? fresh : blamed)
            .forEach(step -> refused.put(step.name(), why));
      }
    }
  }

  /** The sample grows as the code gets warm, until the time of a row has settled. */
  private Map<Step, StepProfile> time(Session session, List<Step> fresh) {
    long sample = Math.min(known.sample().orElse(Long.MAX_VALUE), SampleSizes.FIRST);
    List<RunResult> runs = new ArrayList<>();
    Passes passes = new Passes();
    double before = Double.POSITIVE_INFINITY;
    long spent = 0;
    while (true) {
      RunResult run = run(session, fresh, sample, runs.size());
      if (runs.isEmpty() && spreads(session, fresh, run)) {
        run = run(session, fresh, sample, 0);
      }
      runs.add(run);
      passes.add(run);
      spent += run.requestNanos;
      long next = next(session, run, sample);
      double nanos = nanosOf(run, fresh);
      double perRow = nanos / rowsOf(run, fresh);
      boolean settled = nanos < TRIFLE_NANOS || perRow > SETTLED * before;
      boolean late = spent > Math.min(ALL_NANOS, (double) settings.repeatTime().toNanos());
      boolean small = run.requestNanos < RUN_NANOS / 2 && next > sample;
      if (!small && (settled || late)) {
        break;
      }
      before = perRow;
      passes = next > sample ? new Passes() : passes;
      sample = next;
    }
    Map<Step, StepProfile> figures = session.figures(runs, passes);
    figures.keySet().retainAll(fresh);
    figures.forEach(this::requireTable);
    return figures;
  }

  /**
   * A profile that read all rows has spread no sample. A database step may be too slow to get them
   * all, and the first rows of a load are often those that its table has already.
   */
  private boolean spreads(Session session, List<Step> fresh, RunResult first) {
    return !known.sample().isPresent()
        && fresh.stream().anyMatch(step -> StepKind.of(step.type()).isPresent())
        && surveys.take(
            session.harmless.analysis(),
            session.sampling,
            first,
            settings.sample().orElse(SampleSizes.DEFAULT));
  }

  private long next(Session session, RunResult run, long sample) {
    if (!session.canGrow(run, sample)
        || run.steps.values().stream().anyMatch(step -> step.rowsLeft > 0)) {
      return sample;
    }
    long most = Math.min(known.sample().orElse(Long.MAX_VALUE), session.fitting(run, sample));
    double growth = Math.min(MOST_GROWTH, RUN_NANOS / (1.0 + session.growingNanos(run)));
    return growth < LEAST_GROWTH
        ? sample
        : Math.max(sample, (long) Math.min(growth * sample, (double) most));
  }

  private static double nanosOf(RunResult run, List<Step> steps) {
    return steps.stream()
        .map(step -> run.of(step.name()))
        .mapToDouble(step -> step.rowWallNanos + step.fixedNanos)
        .sum();
  }

  private static long rowsOf(RunResult run, List<Step> steps) {
    return 1 + steps.stream().mapToLong(step -> run.of(step.name()).timedRows).sum();
  }

  private void requireTable(Step step, StepProfile figures) {
    if (figures.isPriced() && figures.database().get().findNanos == 0) {
      throw new Refusals(
          Collections.singletonMap(
              step.name(), Refusal.ofConnection("its table could not be read")));
    }
  }

  private RunResult run(Session session, List<Step> fresh, long sample, int runsBefore) {
    RunRequest request = session.request(sample);
    fresh.stream()
        .filter(step -> StepKind.of(step.type()).isPresent())
        .forEach(step -> request.timeLimits.put(step.name(), STEP_NANOS));
    return session.run(
        request, TASK, 1 - Math.pow(0.75, runsBefore), 1 - Math.pow(0.75, runsBefore + 1));
  }

  /** A larger sample has counted the rows that reach these steps more closely. */
  private Profile merged(Map<Step, StepProfile> figures) {
    Profile all = known;
    for (Step step : analysis.steps()) {
      if (known.of(step).isPresent()) {
        continue;
      }
      Optional<StepProfile> found = mappings.figuresOf(step, figures);
      Refusal why = refused.get(step.name());
      if (found.isPresent()) {
        all = all.with(step, rescaled(step, found.get(), all));
      } else if (why != null) {
        boolean pins = why.writesRows && !analysis.isTarget(step);
        all =
            all.with(new Profile.Entry(step, null, pins ? why : Refusal.ofConnection(why.reason)));
      }
    }
    return all;
  }

  /** Its columns are left out, since a plan must not rely on those of a rehearsal. */
  private StepProfile rescaled(Step step, StepProfile found, Profile before) {
    StepRows rows = found.rows();
    double in = 0;
    for (Hop hop : analysis.mainInputs(step)) {
      in +=
          before
              .of(hop.from())
              .map(from -> from.rows().onHop(hop.from(), step).orElse(Double.NaN))
              .orElse(Double.NaN);
    }
    boolean scales = rows.in() > 0 && in > 0 && analysis.facts(step).worksRowByRow();
    double factor = scales ? in / rows.in() : 1;
    Map<String, Double> out = new LinkedHashMap<>();
    rows.out().forEach((next, count) -> out.put(mappings.ownerOf(next), count * factor));
    StepRows scaled =
        new StepRows(
            rows.in() * factor, rows.written() * factor, out, Settings.outlets(step), rows.basis());
    return new StepProfile(
        scaled, found.times(), Collections.emptyList(), found.database().orElse(null));
  }
}
