package flowopt.optimizer;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.ordering.Optimizer;
import flowopt.ordering.Optimizers;
import flowopt.profile.Engine;
import flowopt.profile.Profile;
import flowopt.profile.Profiler;
import flowopt.profile.RunSettings;
import flowopt.profile.Verdict;
import flowopt.profile.Verifier;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * The pipeline: {@link #measure} or {@link #withProfile}, then {@link #plan}, then {@link #check}.
 * Without a profile it plans from estimates. Immutable, so that a dialog can try alternatives.
 */
public final class Optimization {
  private Analysis analysis;
  private Optimizer algorithm = Optimizers.named(Optimizers.DEFAULT);
  private Profile profile = Profile.EMPTY;
  private CostSource source = CostSource.ESTIMATES;
  private int cores = Runtime.getRuntime().availableProcessors();

  private Optimization(Analysis analysis) {
    this.analysis = analysis;
  }

  public static Optimization of(Analysis analysis) {
    return new Optimization(analysis);
  }

  private Optimization changed(Consumer<Optimization> edit) {
    Optimization copy = new Optimization(analysis);
    copy.algorithm = algorithm;
    copy.profile = profile;
    copy.source = source;
    copy.cores = cores;
    edit.accept(copy);
    return copy;
  }

  /** Replaces all marks, those stored in the flow too. */
  public Optimization withMarks(Marks marks) {
    return changed(copy -> copy.analysis = analysis.next(analysis.flow(), marks));
  }

  public Optimization withAlgorithm(String name) {
    return changed(copy -> copy.algorithm = Optimizers.named(name));
  }

  /** Steps that the profile does not fit are estimated. */
  public Optimization withProfile(Profile measurements, CostSource origin) {
    return changed(
        copy -> {
          copy.profile = measurements;
          copy.source = origin;
        });
  }

  /** The cores of the machine that will run the flow. Default: this one's. */
  public Optimization withCores(int count) {
    return changed(copy -> copy.cores = count);
  }

  /** The flow as it stands, without what the profile adds. */
  public Analysis analysis() {
    return analysis;
  }

  public Profile profile() {
    return profile;
  }

  public CostSource source() {
    return source;
  }

  public String algorithm() {
    return algorithm.name();
  }

  public int cores() {
    return cores;
  }

  /**
   * Profiles the flow, and counts how its filters overlap.
   *
   * @throws RunFailedException if the flow fails or passes the time limit
   */
  public Optimization measure(Engine engine, RunSettings settings) {
    Profile steps = new Profiler(engine, settings).profile(analysis);
    Plan measured = withProfile(steps, CostSource.MEASURED).original();
    return withProfile(
        steps.withJointCounts(JointMeasurement.measure(measured, new Profiler(engine, settings))),
        CostSource.MEASURED);
  }

  /** The unchanged flow with its costs. */
  public Plan original() {
    if (profile.equals(Profile.EMPTY)) {
      return Plan.of(analysis, Costs.ESTIMATED);
    }
    Analysis learnt = Observations.learn(analysis, profile);
    return Plan.of(learnt, Costs.of(learnt, profile));
  }

  /** Finds the best plan, and runs nothing. Estimates give the same plan on every machine. */
  public Outcome plan() {
    Plan original = original();
    OptionalInt limit = original.costs().isMeasured() ? OptionalInt.of(cores) : OptionalInt.empty();
    return new Outcome(this, original, new Planner(algorithm, limit).plan(original), null);
  }

  /**
   * Runs the original and the bytes that would be written on the same sample, and compares them.
   */
  public Outcome check(Outcome outcome, Engine engine, RunSettings settings) {
    if (!outcome.changesFlow()) {
      return outcome;
    }
    Flow written = Flow.parse(analysis.flow().source(), outcome.best().flow().toBytes());
    RunSettings sample =
        settings.sample().isPresent() || !source.equals(CostSource.MEASURED)
            ? settings
            : settings.withSample(profile.sample().orElse(Long.MAX_VALUE));
    Verdict verdict =
        new Verifier(engine, sample)
            .verify(
                outcome.original().analysis(),
                Analysis.of(written, outcome.best().analysis().knowledge()));
    return new Outcome(this, outcome.original(), outcome.best(), verdict);
  }
}
