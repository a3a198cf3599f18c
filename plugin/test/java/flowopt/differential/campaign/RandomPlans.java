package flowopt.differential.campaign;

import flowopt.analysis.Analysis;
import flowopt.analysis.Assertion;
import flowopt.analysis.Knowledge;
import flowopt.analysis.Marks;
import flowopt.differential.Dice;
import flowopt.differential.draft.Draft;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.ordering.Optimizers;
import flowopt.ordering.RefusalException;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import flowopt.profile.run.SeenColumn;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.remove.FuseAdaptively;
import flowopt.rewrite.remove.Removals;
import flowopt.rewrite.tune.Tuning;
import flowopt.rewrite.tune.Tunings;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Optimizes a generated flow under estimates or under made-up measurements. */
public final class RandomPlans {
  /** Enough that no chain of made-up selectivities lets a spilling sort seem to fit its buffer. */
  private static final double MANY_ROWS = 1e9;

  public static final Planner PLANNER =
      new Planner(Optimizers.named(Optimizers.DEFAULT), OptionalInt.empty(), Removals.rules());

  private static final double ROWS = 1_000;
  private static final int TRIES = 4;

  /** The share of flows in which filters may become an Adaptive filter. */
  private static final int ADAPTIVE_PERCENT = Integer.getInteger("adaptive", 20);

  /** The share of profiles under which nearly every step would gain by overtaking the others. */
  private static final int TEMPTING_PERCENT = 40;

  private RandomPlans() {}

  static Plan of(Draft draft, Flow flow, Map<String, List<SeenColumn>> columns, Dice dice) {
    Marks marks = Marks.NONE;
    for (Assertion fact : draft.facts) {
      marks = dice.percent(85) ? marks.assume(fact) : marks;
    }
    Analysis analysis =
        Analysis.of(
            flow,
            Knowledge.of(
                    flow,
                    dice.percent(50) ? Map.of() : Map.of(Draft.VARIABLE, Draft.VARIABLE_FIELD))
                .withKettleProperties(draft.site.kettleProperties())
                .withMarks(marks));
    // Dice of its own, so that the share changes no other flow's plan.
    boolean adaptive = new Dice(draft.xml().hashCode()).percent(ADAPTIVE_PERCENT);
    Plan plan = moved(draft, Optimization.of(analysis).withAdaptive(adaptive), columns, dice);
    plan = adaptive ? fused(plan, dice) : plan;
    return dice.percent(55) ? tuned(plan, dice) : plan;
  }

  /** With most filters that are left fused too, whether or not that pays, and moved again. */
  private static Plan fused(Plan start, Dice dice) {
    Plan plan = start;
    for (Step filter : start.analysis().steps()) {
      Plan before = plan;
      plan =
          before
              .flow()
              .find(filter.name())
              .filter(step -> dice.percent(80))
              .flatMap(step -> new FuseAdaptively().at(before, step).stream().findFirst())
              .flatMap(attempt -> attempt.resultOf(new FuseAdaptively()))
              .orElse(before);
    }
    return PLANNER.refine(start, plan);
  }

  /** With some of the tunings, whether or not they would be faster. */
  private static Plan tuned(Plan start, Dice dice) {
    Plan plan = start;
    List<Tuning> tunings = new ArrayList<>(Tunings.all(8));
    // One opens the way for another.
    Tunings.all(8).stream().filter(Tuning::onlySaves).forEach(tunings::add);
    for (Tuning tuning : tunings) {
      Plan before = plan;
      plan =
          dice.percent(75)
              ? tuning
                  .everywhere(before, step -> true)
                  .map(edited -> PLANNER.refine(before, edited))
                  .orElse(before)
              : before;
    }
    return plan;
  }

  /** The first of a few plans that changes the flow, else the last. */
  private static Plan moved(
      Draft draft, Optimization start, Map<String, List<SeenColumn>> columns, Dice dice) {
    for (int tries = 1; ; tries++) {
      Optimization optimization =
          start
              .withAlgorithm(dice.percent(50) ? Optimizers.DEFAULT : dice.pick(Optimizers.names()))
              .withCores(dice.oneOf(1, 1, 2, 8));
      if (dice.percent(80)) {
        Profile profile =
            profile(draft, start.analysis(), dice.percent(70) ? columns : Map.of(), dice);
        optimization = optimization.withProfile(profile, CostSource.profile("made up"));
      }
      Outcome outcome;
      try {
        outcome = optimization.plan();
      } catch (RefusalException e) {
        // Some algorithms order only forests, or only short chains.
        outcome = optimization.withAlgorithm(Optimizers.DEFAULT).plan();
      }
      if (outcome.changesFlow() || tries == TRIES) {
        return outcome.best();
      }
    }
  }

  private static Profile profile(
      Draft draft, Analysis analysis, Map<String, List<SeenColumn>> columns, Dice dice) {
    Profile profile = Profile.EMPTY;
    boolean tempting = dice.percent(TEMPTING_PERCENT);
    for (Step step : analysis.steps()) {
      StepFacts facts = analysis.facts(step);
      Integer read = draft.sourceRows.get(step.name());
      double written = ROWS * (facts.multiplies() ? dice.between(1, 4) : 1);
      written *= facts.drops() ? passingPercent(tempting, dice) / 100.0 : 1;
      written = read == null ? written : draft.spills ? MANY_ROWS : read;
      Map<String, Double> out = new HashMap<>();
      List<Hop> hops = analysis.flow().outputs(step);
      double left = written;
      for (Hop hop : hops) {
        boolean last = out.size() == hops.size() - 1;
        double rows = last ? left : left * dice.between(10, 90) / 100;
        out.put(hop.to().name(), rows);
        left -= rows;
      }
      double nanos = Math.pow(10, dice.between(10, read == null ? 40 : 20) / 10.0);
      nanos = tempting && read == null ? fallingNanos(draft, step) : nanos;
      profile =
          profile.with(
              step,
              new StepProfile(
                  new StepRows(read == null ? ROWS : 0, written, out, List.of(), Basis.EXACT),
                  new StepTimes((long) ROWS, nanos, nanos, 0, 0),
                  columns.getOrDefault(step.name(), List.of())));
    }
    return profile;
  }

  private static int passingPercent(boolean tempting, Dice dice) {
    return tempting ? dice.between(40, 60) : Math.min(99, dice.between(10, 125));
  }

  /** Each step costs a third of the one that was generated before it. */
  private static double fallingNanos(Draft draft, Step step) {
    long later = draft.nodes.stream().dropWhile(node -> !node.name.equals(step.name())).count();
    return Math.pow(3, later);
  }
}
