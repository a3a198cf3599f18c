package flowopt.optimizer.auto;

import flowopt.analysis.Analysis;
import flowopt.profile.store.RecordedRun;
import flowopt.rewrite.Plan;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Makes a history's decision anew. Only this class, and none before it, loads the planner. */
final class Replanner {
  private final Occasion occasion;
  private final History history;
  private final Consumer<String> log;
  private final Analysis analysis;
  private final RecordedRun lastOriginal;

  Replanner(Occasion occasion, History history, Consumer<String> log) {
    this.occasion = occasion;
    this.history = history;
    this.log = log;
    analysis = Proposal.analyse(occasion.text.parse(), occasion);
    lastOriginal = Objects.requireNonNull(history.original);
  }

  /** Plans for a run of the original. */
  void fromOriginal() {
    History.Decision decision = decide(lastOriginal).announce();
    remember(History.ORIGINAL, work(lastOriginal), lastOriginal, decision);
    if (decision.plan == null) {
      Autopilot.expect(decision, lastOriginal);
    }
  }

  /**
   * Plans for other variables. The figures are those of the last decision, so the plan comes out
   * the same unless the new values rule it out.
   */
  void forOtherVariables(History.Decision old) {
    Choice choice = decide(old.basis);
    if (choice.decision.planId().equals(old.planId())) {
      old.variables = choice.decision.variables;
      old.settled = choice.decision.settled;
      old.plan = choice.decision.plan;
      old.headroom = choice.decision.headroom;
    } else {
      log.accept("A variable that the plan depends on has another value.");
      choice.announce();
    }
  }

  /** Plans for a run of the present plan, and keeps that plan unless it is unsafe or beaten. */
  void fromPlan(History.Decision old, StoredPlan plan, RecordedRun run) {
    Analysis rewritten = Proposal.analyse(plan.applyTo(occasion.text).parse(), occasion);
    Plan present = Proposal.optimization(rewritten, run).original();
    Plan original = Proposal.optimization(analysis, old.basis).original();
    RecordedRun basis = Projection.onto(original, present, plan, run);
    Choice choice = decide(basis);
    double work = present.forecast().work();
    double headroom = new SortLoad(analysis, basis, lastOriginal).headroom(plan.sortBuffers);
    if (headroom < 1) {
      log.accept("The original order would now bring a sort near the bound that a move relied on.");
    } else if (!beats(choice, plan, work, run)) {
      log.accept("Keeping the plan: no other saves a tenth of its work.");
      // Other variables are planned for from the basis, which must still lead to this plan.
      old.basis = choice.decision.planId().equals(plan.id) ? basis : old.basis;
      old.headroom = headroom;
      Autopilot.expect(old, run);
      return;
    }
    remember(plan.id, work, run, choice.announce());
  }

  /**
   * A share of rows that was seen behind other filters can mislead, and would make two orders take
   * turns. So a plan that has run on this data is judged by what it took, not by its forecast.
   */
  private boolean beats(Choice choice, StoredPlan plan, double work, RecordedRun run) {
    History.Tried past = history.tried.get(choice.decision.planId());
    double rival =
        past != null && past.nanosPerRow > 0
            ? past.nanosPerRow * run.mostRowsOf(choice.decision.sources)
            : choice.work;
    return !choice.decision.planId().equals(plan.id) && rival < work * (1 - Proposal.MIN_SAVING);
  }

  private void remember(String planId, double work, RecordedRun run, History.Decision decision) {
    history.tried(planId).nanosPerRow = work / run.mostRowsOf(decision.sources);
  }

  private double work(RecordedRun run) {
    return Proposal.optimization(analysis, run).original().forecast().work();
  }

  private Choice decide(RecordedRun basis) {
    SortLoad sorts = new SortLoad(analysis, basis, lastOriginal);
    Proposal proposal = new Proposal(occasion, analysis, basis, sorts);
    Optional<String> objection = proposal.objection();
    if (!objection.isPresent() && history.isBanned(proposal.planId())) {
      objection = Optional.of("the best plan has lately failed or proved slower");
    }
    boolean takePlan = !objection.isPresent();
    History.Decision decision = proposal.decision(takePlan);
    StoredPlan plan = decision.plan;
    if (plan == null) {
      return new Choice(
          decision, proposal.work(false), "The original order stays: " + objection.get() + ".");
    }
    decision.headroom = sorts.headroom(plan.sortBuffers);
    return new Choice(
        decision,
        proposal.work(true),
        String.format(
            Locale.ROOT, "Made a new plan, with %.2fx less work than the original.", plan.gain));
  }

  private final class Choice {
    final History.Decision decision;
    final double work;
    private final String words;

    Choice(History.Decision decision, double work, String words) {
      this.decision = decision;
      this.work = work;
      this.words = words;
    }

    /** Makes it the history's decision. */
    History.Decision announce() {
      history.decision = decision;
      log.accept(words);
      return decision;
    }
  }
}
