package flowopt.optimizer.auto;

import flowopt.profile.measure.Rounds;
import flowopt.profile.store.RecordedRun;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The policy of {@code auto}: which order runs next. It changes a history, and plans only when
 * something has changed, so that an ordinary night costs a few comparisons.
 */
final class Autopilot {
  /** Less work than this is mostly warm-up, and planning would take longer than it could save. */
  static final long MIN_WORK_NANOS = 100_000_000;

  /** One failure is more likely the data's or a server's than the plan's. */
  private static final int FAILURES = 2;

  static final int BANNED_RUNS = 30;

  private final Occasion occasion;
  private final History history;
  private final Consumer<String> log;

  Autopilot(Occasion occasion, History history, Consumer<String> log) {
    this.occasion = occasion;
    this.history = history;
    this.log = log;
  }

  /** Brings the decision up to date for this run, and returns whether the history has changed. */
  boolean prepare() {
    History.Decision decision = history.decision;
    if (decision == null && isWorthPlanning()) {
      replanner().fromOriginal();
      return true;
    }
    if (decision != null && !decision.settled.equals(occasion.settled(decision.variables))) {
      replanner().forOtherVariables(decision);
      return true;
    }
    return false;
  }

  /** The plan that this run should use, once it is prepared. */
  Optional<StoredPlan> choose() {
    History.Decision decision = history.decision;
    if (decision != null && decision.plan != null && decision.doubted == null) {
      return Optional.of(decision.plan);
    }
    log.accept(
        decision != null && decision.doubted != null
            ? "Running the original order, to compare the plan with it."
            : history.original == null
                ? "Running the original order, to measure it."
                : "Running the original order.");
    return Optional.empty();
  }

  void ranOriginal(RecordedRun run) {
    History.Decision decision = history.decision;
    if (decision != null && decision.doubted != null) {
      judge(decision, decision.doubted, run);
    } else if (decision == null || (decision.plan == null && hasGrownStale(decision, run))) {
      planFromOriginal();
    } else if (decision.plan == null && !decision.measured) {
      expect(decision, run);
    }
  }

  private boolean hasGrownStale(History.Decision decision, RecordedRun run) {
    boolean pardon = history.tried.values().removeIf(this::hasServedBan);
    return hasDrifted(decision, run) || pardon;
  }

  private boolean hasServedBan(History.Tried past) {
    return past.bannedUntilRun > 0 && past.bannedUntilRun <= history.runs;
  }

  void ranPlan(String planId, RecordedRun run) {
    History.Decision decision = decisionFor(planId);
    if (decision == null) {
      return;
    }
    history.tried(planId).failures = 0;
    if (hasDrifted(decision, run)) {
      replanner().fromPlan(decision, Objects.requireNonNull(decision.plan), run);
    } else if (!decision.measured) {
      expect(decision, run);
    }
    if (decision.equals(history.decision)) {
      watchTime(decision, run);
    }
  }

  /** The run is not repeated. The next one shows whether the original fails too. */
  void planFailed(String planId) {
    if (decisionFor(planId) != null) {
      History.Tried past = history.tried(planId);
      past.bannedUntilRun = ++past.failures < FAILURES ? 0 : history.runs + BANNED_RUNS;
      history.decision = null;
      history.original = null;
      log.accept("The run failed under the plan, so the next one uses the original order.");
    }
  }

  /** Null if a parallel run has changed the plan since this one started. */
  private History.@Nullable Decision decisionFor(String planId) {
    History.Decision decision = history.decision;
    return decision != null && decision.planId().equals(planId) ? decision : null;
  }

  private boolean hasDrifted(History.Decision decision, RecordedRun run) {
    Optional<String> drift = Drift.of(decision, run);
    if (drift.isPresent()) {
      log.accept("Planning again: " + drift.get() + ".");
      // A forecast that proved wrong is no new data, so what other plans took still counts.
      if (decision.measured) {
        history.tried.values().removeIf(past -> past.bannedUntilRun <= history.runs);
      }
    }
    return drift.isPresent();
  }

  static void expect(History.Decision decision, RecordedRun run) {
    decision.expected = run;
    decision.measured = true;
  }

  private void watchTime(History.Decision decision, RecordedRun run) {
    RecordedRun original = Objects.requireNonNull(history.original);
    // Less input need not take less time, since set-up stays.
    double allowed = original.wallNanos * Math.max(1, growth(decision, original, run));
    List<Double> lost = decision.lostRounds;
    lost.add(allowed / Math.max(1, run.wallNanos));
    lost.subList(0, run.wallNanos > allowed ? Math.max(0, lost.size() - Rounds.MOST) : lost.size())
        .clear();
    if (new Rounds(lost).isSlower()) {
      decision.doubted = run;
      log.accept("The plan seems slower than the original, so the next run goes back to that.");
    }
  }

  /** The machine may just have been busy, so only a fresh run of the original condemns a plan. */
  private void judge(History.Decision decision, RecordedRun slow, RecordedRun original) {
    double planNanos = slow.wallNanos * growth(decision, slow, original);
    // The same runs of the plan are now held against the original that came after them.
    List<Double> lost = decision.lostRounds;
    double change = lost.isEmpty() ? 1 : original.wallNanos / planNanos / lost.get(lost.size() - 1);
    lost.replaceAll(ratio -> ratio * change);
    boolean slower = new Rounds(lost).isSlower();
    log.accept(
        String.format(
            Locale.ROOT,
            "The plan took %.2fx the time of the original for as many rows, and %s.",
            planNanos / original.wallNanos,
            slower ? "is set aside for " + BANNED_RUNS + " runs" : "runs again"));
    decision.doubted = null;
    lost.clear();
    if (slower) {
      history.tried(decision.planId()).bannedUntilRun = history.runs + BANNED_RUNS;
      planFromOriginal();
    }
  }

  private static double growth(History.Decision decision, RecordedRun from, RecordedRun to) {
    return (double) to.mostRowsOf(decision.sources) / from.mostRowsOf(decision.sources);
  }

  private void planFromOriginal() {
    history.decision = null;
    if (isWorthPlanning()) {
      replanner().fromOriginal();
    }
  }

  private boolean isWorthPlanning() {
    // A source that feeds its target leaves nothing to move, and the planner is slow to load.
    return history.original != null
        && history.original.steps.size() > 2
        && history.original.busyNanos() >= MIN_WORK_NANOS;
  }

  private Replanner replanner() {
    return new Replanner(occasion, history, log);
  }
}
