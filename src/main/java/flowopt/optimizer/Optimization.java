package flowopt.optimizer;

import flowopt.accelerator.AcceleratorMark;
import flowopt.advice.Advisor;
import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.ktr.Names;
import flowopt.ordering.Optimizer;
import flowopt.ordering.Optimizers;
import flowopt.profile.Profile;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.WhatIf;
import flowopt.profile.sample.RunSettings;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.Rule;
import flowopt.rewrite.remove.FuseAdaptively;
import flowopt.rewrite.remove.Removals;
import flowopt.rewrite.tune.Tuning;
import flowopt.rewrite.tune.Tunings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A flow with its costs and the user's choices. Without a profile the costs are estimates.
 * Immutable, so that a dialog can try alternatives. Only the {@link Pipeline} runs anything, or
 * gives out a flow.
 */
public final class Optimization {

  private Analysis analysis;
  private Optimizer algorithm = Optimizers.named(Optimizers.DEFAULT);
  private Profile profile = Profile.EMPTY;
  private CostSource source = CostSource.ESTIMATES;
  private Map<String, WhatIf> whatIfs = Collections.emptyMap();
  private boolean movesOnly;
  private boolean guards;
  private boolean adaptive;
  private boolean accelerated;
  private int cores = Runtime.getRuntime().availableProcessors();

  private Optimization(Analysis analysis) {
    this.analysis = analysis;
    accelerated = AcceleratorMark.isOn(analysis.flow());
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
    copy.whatIfs = whatIfs;
    copy.movesOnly = movesOnly;
    copy.guards = guards;
    copy.adaptive = adaptive;
    copy.accelerated = accelerated;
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

  /** Replaces what was supposed of that step before. An empty one takes it back. */
  public Optimization withWhatIf(WhatIf figures) {
    Map<String, WhatIf> all = new LinkedHashMap<>(whatIfs);
    all.put(Names.key(figures.step()), figures);
    all.values().removeIf(WhatIf::isEmpty);
    return changed(copy -> copy.whatIfs = all);
  }

  public List<WhatIf> whatIfs() {
    return new ArrayList<>(whatIfs.values());
  }

  /** Steps only move, and filters split: none is removed, fused or given other settings. */
  public Optimization movesOnly() {
    return withMovesOnly(true);
  }

  public Optimization withMovesOnly(boolean only) {
    return changed(copy -> copy.movesOnly = only);
  }

  public boolean isMovesOnly() {
    return movesOnly;
  }

  /** Lets {@link #plan} add the {@link Tunings#guards} on their price alone. */
  public Optimization withGuards(boolean allowed) {
    return changed(copy -> copy.guards = allowed);
  }

  /** Whether filters may become an Adaptive filter, so that the result needs the plugin. */
  public Optimization withAdaptive(boolean allowed) {
    return changed(copy -> copy.adaptive = allowed);
  }

  public boolean isAdaptive() {
    return adaptive;
  }

  /** Whether the result will run with the accelerator. Default: if the flow has its mark. */
  Optimization withAccelerator(boolean on) {
    return changed(copy -> copy.accelerated = on);
  }

  boolean isAccelerated() {
    return accelerated;
  }

  static Plan priced(Plan plan, boolean withAccelerator) {
    Costs costs = plan.costs().withAccelerator(plan.flow(), withAccelerator);
    return costs.equals(plan.costs()) ? plan : plan.priced(costs);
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

  /** On the unchanged flow, as it runs today. It needs no plan. */
  public Advisor advisor() {
    return new Advisor(original(), profile, AcceleratorMark.isOn(analysis.flow()));
  }

  /** The unchanged flow, at the costs at which it runs today. */
  public Plan original() {
    Plan plan = priced(asRecorded(), AcceleratorMark.isOn(analysis.flow()));
    return whatIfs.isEmpty()
        ? plan
        : Plan.of(plan.analysis(), WhatIf.apply(whatIfs.values(), plan.costs(), plan.forecast()));
  }

  Plan asRecorded() {
    if (profile.equals(Profile.EMPTY)) {
      return Plan.of(analysis, Costs.ESTIMATED);
    }
    Analysis learnt = Observations.learn(analysis, profile);
    return Plan.of(learnt, Costs.of(learnt, profile));
  }

  /**
   * Finds the best plan to show, and runs nothing. Estimates give the same plan on every machine.
   */
  public Outcome plan() {
    Plan original = original();
    List<Tuning> priced = new ArrayList<>(modelledTunings());
    priced.addAll(guards ? Tunings.guards() : Collections.emptyList());
    Plan start = priced(original, accelerated);
    return new Outcome(this, original, planner(start, priced).plan(start));
  }

  Planner planner(Plan original, List<Tuning> tunings) {
    List<Rule> rules = new ArrayList<>(movesOnly ? Collections.emptyList() : Removals.rules());
    if (adaptive) {
      rules.add(0, new FuseAdaptively());
    }
    rules.addAll(tunings);
    return new Planner(
        algorithm,
        original.costs().isMeasured() ? OptionalInt.of(cores) : OptionalInt.empty(),
        rules);
  }

  List<Tuning> tunings() {
    return movesOnly ? Collections.emptyList() : Tunings.all(cores);
  }

  /** Those that the planner applies on their price. */
  List<Tuning> modelledTunings() {
    return tunings().stream().filter(Tuning::isModelled).collect(Collectors.toList());
  }

  /** Whether other settings are allowed, and a profile tells where they could matter. */
  public boolean canBeTuned() {
    return !movesOnly && !profile.equals(Profile.EMPTY);
  }

  /** A profile that was just measured knows the sample that the flow can afford. */
  RunSettings sampled(RunSettings settings) {
    return settings.sample().isPresent() || !source.equals(CostSource.MEASURED)
        ? settings
        : settings.withSample(profile.sample().orElse(Long.MAX_VALUE));
  }
}
