package flowopt.optimizer;

import flowopt.analysis.Analysis;
import flowopt.analysis.Assertion;
import flowopt.analysis.Chain;
import flowopt.analysis.Hold;
import flowopt.analysis.Waits;
import flowopt.ktr.Step;
import flowopt.rewrite.Pieces;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.Refusal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What holds each step of a flow back, and what an assertion would gain. Runs nothing. */
public final class Explanation {
  /** Each assertion costs a new plan, so the number tried falls as the flow grows. */
  private static final int STEPS_TO_REPLAN = 600;

  /** "First before second" within a chain. Those that follow from others are left out. */
  public static final class Constraint {
    public final Step first;
    public final Step second;
    public final Hold hold;

    Constraint(Step first, Step second, Hold hold) {
      this.first = first;
      this.second = second;
      this.hold = hold;
    }
  }

  /** An assertion, and the factor by which it would cut the work of the best plan. */
  public static final class Offer {
    public final Assertion assertion;
    public final double workRatio;

    Offer(Assertion assertion, double workRatio) {
      this.assertion = assertion;
      this.workRatio = workRatio;
    }
  }

  private final Outcome outcome;
  private final Plan plan;

  /** Explains the original flow. */
  public Explanation(Outcome outcome) {
    this.outcome = outcome;
    plan = outcome.original();
  }

  public Outcome outcome() {
    return outcome;
  }

  /** The steps that stay put whatever their neighbours are, in flow order. */
  public Map<Step, Hold> fixedSteps() {
    Map<Step, Hold> fixed = new LinkedHashMap<>();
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
          Optional<Hold> hold = pieces.hold(first, second);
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
    Planner.refusals(outcome.best())
        .forEach(refusal -> distinct.putIfAbsent(refusal.toString(), refusal));
    return new ArrayList<>(distinct.values());
  }

  /** The split-and-rejoin shapes that hang once their row sets fill. */
  public List<Waits.Ring> hangRisks() {
    return plan.analysis().waits().rings();
  }

  /** The single assertions that would make the best plan cheaper, the most valuable first. */
  public List<Offer> offers() {
    Set<Assertion> candidates = new LinkedHashSet<>();
    constraints(plan, Pieces.Cut.TERMS)
        .forEach(constraint -> constraint.hold.release().ifPresent(candidates::add));
    constraints(outcome.best(), Pieces.Cut.TERMS)
        .forEach(constraint -> constraint.hold.release().ifPresent(candidates::add));
    fixedSteps().values().forEach(hold -> hold.release().ifPresent(candidates::add));
    refusals().forEach(refusal -> refusal.hold().release().ifPresent(candidates::add));
    candidates.removeIf(assertion -> !plan.flow().find(assertion.step()).isPresent());

    Optimization base = outcome.optimization();
    List<Offer> offers = new ArrayList<>();
    candidates.stream()
        .limit(STEPS_TO_REPLAN / Math.max(1, plan.flow().steps().size()))
        .forEach(
            assertion -> {
              Outcome released = base.withMarks(base.analysis().marks().assume(assertion)).plan();
              offers.add(new Offer(assertion, released.workRatio() / outcome.workRatio()));
            });
    offers.removeIf(offer -> !(offer.workRatio > 1 + Planner.MIN_GAIN));
    offers.sort(Comparator.comparingDouble(offer -> -offer.workRatio));
    return offers;
  }
}
