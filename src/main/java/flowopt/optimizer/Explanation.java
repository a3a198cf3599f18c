package flowopt.optimizer;

import flowopt.advice.Advice;
import flowopt.analysis.Analysis;
import flowopt.analysis.Assertion;
import flowopt.analysis.Chain;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.Refusal;
import flowopt.rewrite.move.Pieces;
import flowopt.rewrite.tune.Tuning;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What holds each step of a flow back, and what an assertion would gain. Runs nothing. */
public final class Explanation {
  /** Each assertion costs a new plan, so the number tried falls as the flow grows. */
  private static final int STEPS_TO_REPLAN = 600;

  private static final int STEPS_TO_REPLAN_BRIEFLY = 250;

  /** "First before second" within a chain. Those that follow from others are left out. */
  public static final class Constraint {
    public final Step first;
    public final Step second;
    public final Objection hold;

    Constraint(Step first, Step second, Objection hold) {
      this.first = first;
      this.second = second;
      this.hold = hold;
    }
  }

  private final Outcome outcome;
  private final Plan plan;
  private final int stepsToReplan;

  /** Explains the original flow. */
  public Explanation(Outcome outcome) {
    this(outcome, STEPS_TO_REPLAN);
  }

  /** For where offers are only an aside, and must not double the wait for a large flow's plan. */
  public static Explanation brief(Outcome outcome) {
    return new Explanation(outcome, STEPS_TO_REPLAN_BRIEFLY);
  }

  private Explanation(Outcome outcome, int stepsToReplan) {
    this.stepsToReplan = stepsToReplan;
    this.outcome = outcome;
    plan = outcome.original();
  }

  public Outcome outcome() {
    return outcome;
  }

  /** The steps that stay put whatever their neighbours are, in flow order. */
  public Map<Step, Objection> fixedSteps() {
    Map<Step, Objection> fixed = new LinkedHashMap<>();
    Analysis analysis = plan.analysis();
    analysis
        .steps()
        .forEach(step -> analysis.placement().hold(step).ifPresent(hold -> fixed.put(step, hold)));
    return fixed;
  }

  public List<Constraint> constraints() {
    return constraints(plan, Pieces.Cut.STEPS);
  }

  private static List<Constraint> constraints(Plan plan, Pieces.Cut cut) {
    List<Constraint> constraints = new ArrayList<>();
    for (Chain chain : plan.analysis().chains()) {
      Pieces pieces = new Pieces(plan, chain, cut);
      for (int second = 0; second < pieces.size(); second++) {
        BitSet direct = pieces.ahead(second);
        pieces.ahead(second).stream().forEach(earlier -> direct.andNot(pieces.ahead(earlier)));
        for (int first = direct.nextSetBit(0); first >= 0; first = direct.nextSetBit(first + 1)) {
          Optional<Objection> hold = pieces.hold(first, second);
          if (hold.isPresent()) {
            constraints.add(
                new Constraint(
                    pieces.get(first).origin(), pieces.get(second).origin(), hold.get()));
          }
        }
      }
    }
    return constraints;
  }

  /** The moves out of a chain, and the other rewrites, that are not safe. */
  public List<Refusal> refusals() {
    Map<String, Refusal> distinct = new LinkedHashMap<>();
    Optimization base = outcome.optimization();
    Plan best = outcome.best();
    List<Refusal> all = base.planner(plan, Collections.emptyList()).refusals(best);
    for (Tuning tuning : base.tunings()) {
      // What could gain next to nothing, or is a mere guess without a run, would be noise.
      tuning.refusals(best, tuning.matters(best)).stream()
          .filter(refusal -> !tuning.isAboutThreads() || refusal.hold().release().isPresent())
          .forEach(all::add);
    }
    all.forEach(refusal -> distinct.putIfAbsent(refusal.toString(), refusal));
    return new ArrayList<>(distinct.values());
  }

  /** The ways in which a run can hang. */
  public List<Advice> hangRisks() {
    return outcome.advisor().hangs();
  }

  /** What only the user can mend, besides hangs: memory first, and then the most time. */
  public List<Advice> advice() {
    return outcome.advisor().others();
  }

  /** The assertions that would make the best plan faster, the most valuable first. */
  public List<Offer> offers() {
    List<Offer> offers = new ArrayList<>(outcome.measuredOffers());
    int plans = stepsToReplan / Math.max(1, plan.flow().steps().size());
    Map<List<Assertion>, String> candidates = plans == 0 ? Collections.emptyMap() : candidates();
    candidates.entrySet().stream()
        .filter(
            candidate ->
                candidate.getKey().stream()
                    .allMatch(assertion -> plan.flow().find(assertion.step()).isPresent()))
        .limit(plans)
        .forEach(
            candidate ->
                offers.add(
                    new Offer(
                        candidate.getKey(),
                        candidate.getValue(),
                        gainFrom(candidate.getKey()),
                        false)));
    offers.removeIf(offer -> !(offer.ratio > 1 + Planner.MIN_GAIN));
    offers.sort(Comparator.comparingDouble(offer -> -offer.ratio));
    return offers;
  }

  /** A plan that trials have changed cannot be planned afresh, so it is planned further. */
  private double gainFrom(List<Assertion> assertions) {
    Optimization base = outcome.optimization();
    if (!outcome.isTuned()) {
      return base.withMarks(Offer.assume(base.analysis().marks(), assertions)).plan().workRatio()
          / outcome.workRatio();
    }
    Plan best = outcome.best();
    Plan released = best.withMarks(Offer.assume(best.analysis().marks(), assertions));
    return best.forecast().work()
        / base.planner(plan, base.modelledTunings()).refine(best, released).forecast().work();
  }

  /** Assertions whose gain the cost model can tell, each with what it allows. */
  private Map<List<Assertion>, String> candidates() {
    Map<List<Assertion>, String> candidates = new LinkedHashMap<>();
    Optimization base = outcome.optimization();
    for (Tuning tuning : base.modelledTunings()) {
      List<Assertion> needed =
          Offer.neededBy(tuning, outcome.best(), tuning.matters(outcome.best()));
      if (!needed.isEmpty()) {
        candidates.put(needed, tuning.label());
      }
    }
    List<Objection> holds = new ArrayList<>(fixedSteps().values());
    constraints(plan, Pieces.Cut.TERMS).forEach(constraint -> holds.add(constraint.hold));
    constraints(outcome.best(), Pieces.Cut.TERMS).forEach(constraint -> holds.add(constraint.hold));
    base.planner(plan, Collections.emptyList())
        .refusals(outcome.best())
        .forEach(refusal -> holds.add(refusal.hold()));
    for (Objection hold : holds) {
      hold.release()
          .ifPresent(
              assertion ->
                  candidates.putIfAbsent(Collections.singletonList(assertion), "a better order"));
    }
    return candidates;
  }
}
