package flowopt.rewrite.tune;

import flowopt.analysis.Assertion;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Patience;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Refusal;
import flowopt.rewrite.Rule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A rule that speeds some flows up and slows others down. It is tried on a whole flow at once. */
public abstract class Tuning implements Rule {
  private static final double MIN_REACH = 0.05;

  /** A change that is timed together with others need not show on its own. */
  private static final double MIN_REACH_AMONG_OTHERS = 0.003;

  /** Completes "It was faster with". */
  public abstract String label();

  /** Whether the cost model can price it, so that it may be applied where nothing is run. */
  public boolean isModelled() {
    return false;
  }

  /** Whether it takes work away and adds next to none, so that it is timed together with others. */
  public boolean onlySaves() {
    return false;
  }

  /** Whether it changes how threads share the work, which only a run of all at once can show. */
  public boolean isAboutThreads() {
    return false;
  }

  /** The share of the flow's work that this tuning could affect at a step. */
  double reach(Plan plan, Step step) {
    return plan.forecast().work(step) / plan.forecast().work();
  }

  /** The steps at which it could make a difference that a run can show. */
  public final Predicate<Step> matters(Plan plan) {
    return step -> reach(plan, step) >= (onlySaves() ? MIN_REACH_AMONG_OTHERS : MIN_REACH);
  }

  /** The plan with the tuning at each chosen step where it is safe; empty if there is none. */
  public final Optional<Plan> everywhere(Plan start, Predicate<Step> chosen) {
    Plan plan = start;
    for (Step step : start.analysis().steps()) {
      Optional<Step> now = chosen.test(step) ? plan.flow().find(step.name()) : Optional.empty();
      for (Attempt attempt : now.isPresent() ? at(plan, now.get()) : new ArrayList<Attempt>()) {
        if (!attempt.refusal().isPresent()) {
          plan = attempt.resultOf(this).get();
          break;
        }
      }
    }
    return plan.equals(start) ? Optional.empty() : Optional.of(plan);
  }

  /** What it must not do at the chosen steps; in a large flow, at the first of them. */
  public final List<Refusal> refusals(Plan plan, Predicate<Step> chosen) {
    List<Refusal> refusals = new ArrayList<>();
    plan.analysis().steps().stream()
        .filter(chosen)
        .flatMap(step -> at(plan, step).stream())
        .limit(Patience.vainChecksFor(plan))
        .forEach(attempt -> attempt.refusal().ifPresent(refusals::add));
    return refusals;
  }

  /** The next assertions that the chosen steps wait for. */
  public final Set<Assertion> wanted(Plan plan, Predicate<Step> chosen) {
    Set<Assertion> wanted = new LinkedHashSet<>();
    refusals(plan, chosen).forEach(refusal -> refusal.hold().release().ifPresent(wanted::add));
    return wanted;
  }
}
