package flowopt.optimizer;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.optimizer.auto.Logbook;
import flowopt.profile.Profile;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verifier;
import flowopt.profile.engine.Engine;
import flowopt.profile.measure.Profiler;
import flowopt.profile.measure.RecordedTimes;
import flowopt.profile.run.FailedRunException;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.store.KettleHome;
import flowopt.profile.store.RecordedRun;
import flowopt.rewrite.Plan;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one path from a {@link Request} to a flow that may be used: measure, plan, tune, check. It
 * starts Kettle when it first needs it. For one thread at a time.
 */
public final class Pipeline implements AutoCloseable {
  private final Supplier<Engine> newEngine;
  private @Nullable Engine engine;

  public Pipeline(Supplier<Engine> newEngine) {
    this.newEngine = newEngine;
  }

  /** For costs that are estimated or stored, where nothing may be run. */
  public static Response withoutRuns(Optimization optimization) {
    return withoutRuns(Request.toPlan(optimization));
  }

  /** For a request that needs no run. */
  public static Response withoutRuns(Request request) {
    Supplier<Engine> none =
        () -> {
          throw new IllegalStateException("a measured plan must be checked");
        };
    return new Pipeline(none).run(request);
  }

  /**
   * Goes through the stages that the request needs.
   *
   * @throws RunFailedException if the flow fails or passes the time limit while it is measured
   */
  public Response run(Request request) {
    if (request.measures) {
      engine().startInBackground();
    }
    // Marks that form a cycle are refused here, before anything runs.
    Optimization optimization = request.optimization.withAccelerator(request.accelerates);
    Outcome outcome = request.chosen == null ? optimization.plan() : request.chosen;
    if (request.measures) {
      outcome = measure(optimization, request.settings).plan();
    }
    outcome =
        outcome.accelerated(
            request.accelerates || (request.acceleratesManyRows && outcome.hasManyRows()));
    if (!request.tuningTime.isZero() && outcome.optimization().canBeTuned()) {
      Optimization asRun = outcome.optimization().withAccelerator(outcome.isAccelerated());
      Referee referee = new Referee(engine(), request.settings, asRun, request.tuningTime);
      outcome = new Tuner(referee, request.settings.progress(), outcome).tune();
    }
    boolean passed = outcome.verdict().filter(Verdict::foundNoFault).isPresent();
    boolean checks = request.times || (!passed && (request.checks || outcome.needsCheck()));
    return new Response(
        checks && outcome.changesFlow() ? check(outcome, request) : outcome.withoutVoidCheck());
  }

  /**
   * The first stage alone: profiles the flow, and counts how its filters overlap. Any request for
   * the result is checked.
   *
   * @throws RunFailedException if the flow fails or passes the time limit
   */
  public Optimization measure(Optimization optimization, RunSettings settings) {
    Profiler profiler = new Profiler(engine(), settings);
    Profile steps = profile(optimization, profiler);
    Optimization pinned = optimization.withMarks(steps.pinWriters(optimization.analysis().marks()));
    Plan measured = pinned.withProfile(steps, CostSource.MEASURED).asRecorded();
    Profile counted = steps.withJointCounts(JointMeasurement.measure(measured, profiler));
    Profile priced = profiler.withTargets(optimization.analysis(), counted);
    Profile all =
        lastRun(optimization.analysis().flow(), settings)
            .map(run -> RecordedTimes.addTo(priced, steps, optimization.analysis(), run))
            .orElse(priced);
    return pinned
        .withMarks(all.pinWriters(pinned.analysis().marks()))
        .withProfile(all, CostSource.MEASURED);
  }

  private static Profile profile(Optimization optimization, Profiler profiler) {
    try {
      return profiler.profile(optimization.analysis());
    } catch (FailedRunException e) {
      String file = optimization.analysis().flow().source();
      throw optimization
          .advisor()
          .explain(e.failure)
          .map(text -> new RunFailedException(file + ": " + text, e))
          .orElse(e);
    }
  }

  /** Measuring can do without a store that it cannot read. */
  private static Optional<RecordedRun> lastRun(Flow flow, RunSettings settings) {
    try {
      return Logbook.lastRunOf(flow, KettleHome.store(settings.parameters()));
    } catch (BadInputException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /**
   * Runs a few rows, to tell whether the sources and columns are still those of an earlier plan.
   *
   * @throws RunFailedException if the flow fails or passes the time limit
   */
  public Profile glance(Analysis analysis, RunSettings settings) {
    return new Profiler(engine(), settings).glance(analysis);
  }

  /** Runs the original and the bytes that would be written on one sample, and compares them. */
  private Outcome check(Outcome outcome, Request request) {
    Analysis first = outcome.original().analysis();
    Flow written = Flow.parse(first.flow().source(), outcome.result().toBytes());
    Analysis second = Analysis.of(written, outcome.best().analysis().knowledge());
    Verifier verifier = new Verifier(engine(), outcome.optimization().sampled(request.settings));
    return outcome.checked(
        request.times ? verifier.verifyAndTime(first, second) : verifier.verify(first, second));
  }

  private Engine engine() {
    engine = engine == null ? newEngine.get() : engine;
    return engine;
  }

  @Override
  public void close() {
    if (engine != null) {
      engine.close();
    }
  }
}
