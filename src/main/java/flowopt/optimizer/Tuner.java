package flowopt.optimizer;

import flowopt.accelerator.Forecast;
import flowopt.analysis.Assertion;
import flowopt.profile.measure.Rounds;
import flowopt.profile.sample.Progress;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.tune.Tuning;
import flowopt.rewrite.tune.Tunings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tries the tunings that the planner did not apply on their price, and keeps those that win. */
final class Tuner {
  private static final String TASK = "Trying settings";

  /** A predicted gain of this size is beyond the errors of the cost model, and needs no timing. */
  private static final double SURE_GAIN = 1.25;

  private final Referee referee;
  private final Progress progress;
  private final Outcome planned;
  private final Optimization base;
  private final Planner planner;
  private final List<Trial> trials = new ArrayList<>();
  private final List<Offer> offers = new ArrayList<>();
  private Plan best;

  Tuner(Referee referee, Progress progress, Outcome planned) {
    this.referee = referee;
    this.progress = progress;
    this.planned = planned;
    base = planned.optimization();
    planner = base.planner(planned.original(), base.modelledTunings());
    best = planned.best();
  }

  Outcome tune() {
    Plan guarded = new Bundle(planner, best, Tunings.guards()).plan;
    best = guarded.forecast().work() * SURE_GAIN < best.forecast().work() ? guarded : best;
    List<List<Tuning>> groups = groups();
    groups.forEach(this::keepIfFaster);
    confirm();
    groups.forEach(this::offerIfFaster);
    progress.report(TASK, 1, "");
    return planned.tuned(best, trials, offers);
  }

  /** The savings come first and together, since one alone seldom shows. */
  private List<List<Tuning>> groups() {
    List<Tuning> savings = new ArrayList<>();
    List<List<Tuning>> groups = new ArrayList<>(Collections.singletonList(savings));
    for (Tuning tuning : base.tunings()) {
      if (!tuning.onlySaves()) {
        groups.add(Collections.singletonList(tuning));
      } else {
        savings.add(tuning);
      }
    }
    return groups;
  }

  private void keepIfFaster(List<Tuning> group) {
    Bundle bundle = new Bundle(planner, best, group);
    Trial trial = judge(bundle).orElse(null);
    if (trial == null) {
      return;
    }
    trials.add(trial);
    if (trial.result == Trial.Result.KEPT) {
      best = bundle.plan;
    } else if (trial.result.blamesOutput() && bundle.members.size() > 1) {
      bundle.members.forEach(member -> keepIfFaster(Collections.singletonList(member)));
    }
  }

  /** Empty if the bundle has nothing to gain, or would keep the accelerator from a step. */
  private Optional<Trial> judge(Bundle bundle) {
    Stake stake = new Stake(bundle, base.cores());
    if (bundle.members.isEmpty()
        || stake.isNil()
        || accelerated(bundle.plan) < accelerated(bundle.holder)) {
      return Optional.empty();
    }
    progress.report(TASK, Math.min(0.99, referee.spent()), bundle.label());
    return Optional.of(referee.judge(bundle, stake));
  }

  private long accelerated(Plan plan) {
    return planned.isAccelerated()
        ? Forecast.of(plan.flow()).stream().filter(Forecast::isAccelerated).count()
        : 0;
  }

  /** A profile knows nothing of how threads share the cores, so a small gain may be a loss. */
  private void confirm() {
    Plan original = Optimization.priced(planned.original(), planned.isAccelerated());
    boolean forced =
        original.flow().steps().stream()
            .anyMatch(step -> original.analysis().marks().isOrdered(step.name()));
    if (!planned.changesFlow()
        || forced
        || original.forecast().wall(base.cores()) >= SURE_GAIN * best.forecast().wall(base.cores())
        || original.forecast().wall(base.cores()) < Stake.LEAST_NANOS) {
      return;
    }
    Optional<Rounds> lost = referee.race(best, original).filter(Rounds::isFaster);
    if (lost.isPresent()) {
      trials.removeIf(trial -> trial.result == Trial.Result.KEPT);
      trials.add(new Trial("the planned changes", 1 / lost.get().ratio(), Trial.Result.NOT_FASTER));
      best = original;
    }
  }

  /**
   * Tries the tunings under the facts that they wait for. Those with a price are offered on that.
   */
  private void offerIfFaster(List<Tuning> group) {
    List<Tuning> waiting = new ArrayList<>();
    List<Assertion> facts = new ArrayList<>();
    Plan released = best;
    for (Tuning tuning : group) {
      List<Assertion> needed =
          Offer.neededBy(tuning, released, Bundle.worthTiming(tuning, released));
      if (!tuning.isModelled() && !needed.isEmpty()) {
        waiting.add(tuning);
        facts.addAll(needed);
        released = released.withMarks(Offer.assume(released.analysis().marks(), needed));
      }
    }
    Trial trial = judge(new Bundle(planner, released, waiting)).orElse(null);
    if (trial != null && trial.result == Trial.Result.KEPT) {
      offers.add(new Offer(facts, trial.what, trial.ratio, true));
    } else if (trial != null) {
      trials.add(
          new Trial(trial.what + ", which would need an assertion", trial.ratio, trial.result));
    }
  }
}
