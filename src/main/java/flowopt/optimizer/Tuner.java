package flowopt.optimizer;

import flowopt.analysis.Assertion;
import flowopt.profile.Progress;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.tune.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which tunings to try, in what order and company, and keeps those that win. */
final class Tuner {
  private static final String TASK = "Trying settings";

  /**
   * A plan that is predicted to gain this much needs no whole runs to prove that it is no slower.
   */
  private static final double SURE_GAIN = 1.25;

  /** Of the time allowed, while each change proves faster. A missed gain is lost on every run. */
  private static final double WINNING_ALLOWANCE = 2;

  private final Planner planner;
  private final Referee referee;
  private final Progress progress;
  private final Outcome planned;
  private final List<Tuning> savers = new ArrayList<>();
  private final List<Trial> trials = new ArrayList<>();
  private final List<Offer> offers = new ArrayList<>();
  private Plan best;

  Tuner(Planner planner, Referee referee, Progress progress, Outcome planned) {
    this.planner = planner;
    this.referee = referee;
    this.progress = progress;
    this.planned = planned;
    best = planned.best();
  }

  /** The runs of all threads at once come late, since they take longest and seldom win. */
  Outcome tune() {
    Optimization base = planned.optimization();
    if (!base.source().equals(CostSource.MEASURED) || !base.whatIfs().isEmpty()) {
      best = referee.measure(best);
    }
    base.tunings().stream().filter(Tuning::onlySaves).forEach(savers::add);
    Bundle together = new Bundle(planner, best).addAll(savers);
    if (!together.members.isEmpty() && !keepIfFaster(together)) {
      keepEachIfFaster(together);
    }
    for (Tuning tuning : base.tunings()) {
      if (!tuning.onlySaves() && !tuning.isAboutThreads()) {
        ledBy(tuning, best).ifPresent(this::keepIfFaster);
      }
    }
    confirm();
    offer(savers);
    base.tunings().stream()
        .filter(Tuning::isAboutThreads)
        .forEach(tuning -> ledBy(tuning, best).ifPresent(this::keepIfFaster));
    base.tunings().stream()
        .filter(tuning -> !tuning.onlySaves())
        .forEach(tuning -> offer(Collections.singletonList(tuning)));
    progress.report(TASK, 1, "");
    return planned.tuned(best, trials, offers);
  }

  /** One member may have spoilt a bundle. Those that gain little even together need no trial. */
  private void keepEachIfFaster(Bundle lost) {
    Trial last = trials.get(trials.size() - 1);
    if (last.result == Trial.Result.NOT_FASTER && last.ratio >= 1) {
      return;
    }
    for (Tuning member : lost.members) {
      Bundle alone = new Bundle(planner, best).add(member);
      if (lost.members.size() == 1 || alone.members.isEmpty() || !keepIfFaster(alone)) {
        savers.remove(member);
      }
    }
  }

  /** The tuning with the savings that it opens the way for; empty if it changes nothing. */
  private Optional<Bundle> ledBy(Tuning tuning, Plan holder) {
    return Optional.of(new Bundle(planner, holder).add(tuning))
        .filter(bundle -> !bundle.members.isEmpty())
        .map(bundle -> tuning.isAboutThreads() ? bundle : bundle.addAll(savers));
  }

  private boolean keepIfFaster(Bundle bundle) {
    boolean winning =
        !bundle.has(Tuning::isAboutThreads)
            && trials.stream().allMatch(earlier -> earlier.result == Trial.Result.KEPT);
    Trial trial = judge(bundle, winning ? WINNING_ALLOWANCE : 1);
    if (trial.result == Trial.Result.NO_TIME
        && !bundle.has(tuning -> !tuning.isModelled())
        && bundle.plan.forecast().work() * SURE_GAIN < best.forecast().work()) {
      trial = new Trial(trial.what, trial.ratio, Trial.Result.KEPT_UNTIMED);
    }
    trials.add(trial);
    boolean kept = trial.result == Trial.Result.KEPT || trial.result == Trial.Result.KEPT_UNTIMED;
    // Once steps have become cheaper, another order may be best.
    best = kept ? planner.refine(bundle.plan, bundle.plan) : best;
    return kept;
  }

  private Trial judge(Bundle bundle, double allowance) {
    progress.report(TASK, Math.min(0.99, referee.spent()), bundle.label());
    return referee.judge(bundle, allowance);
  }

  /** A profile knows nothing of how threads share the cores, so a small gain may be a loss. */
  private void confirm() {
    Plan original = planned.original();
    Outcome sofar = planned.tuned(best, trials, offers);
    boolean forced =
        original.flow().steps().stream()
            .anyMatch(step -> original.analysis().marks().isOrdered(step.name()));
    if (!sofar.changesFlow() || forced || sofar.wallRatio() >= SURE_GAIN) {
      return;
    }
    Optional<Duel> lost = referee.duel(original, best).filter(Duel::challengerIsSlower);
    if (lost.isPresent()) {
      trials.removeIf(trial -> trial.result == Trial.Result.KEPT);
      trials.add(new Trial("the planned changes", lost.get().ratio(), Trial.Result.NOT_FASTER));
      best = original;
    }
  }

  /** Tries the tunings together under the facts that they wait for. */
  private void offer(List<Tuning> tunings) {
    Map<Tuning, List<Assertion>> waiting = new LinkedHashMap<>();
    Plan released = best;
    for (Tuning tuning : tunings) {
      List<Assertion> needed =
          Offer.neededBy(tuning, released, Bundle.worthTiming(tuning, released));
      if (!needed.isEmpty()) {
        waiting.put(tuning, needed);
        released = released.withMarks(Offer.assume(released.analysis().marks(), needed));
      }
    }
    Bundle bundle = new Bundle(planner, released).addAll(new ArrayList<>(waiting.keySet()));
    if (bundle.members.isEmpty()) {
      return;
    }
    String what = bundle.label();
    List<Assertion> needed = new ArrayList<>();
    waiting.values().forEach(needed::addAll);
    Trial trial = judge(bundle.has(Tuning::isAboutThreads) ? bundle : bundle.addAll(savers), 1);
    if (trial.result == Trial.Result.KEPT) {
      offers.add(new Offer(needed, what, trial.ratio, true));
    } else {
      trials.add(new Trial(what + ", which would need an assertion", trial.ratio, trial.result));
    }
  }
}
