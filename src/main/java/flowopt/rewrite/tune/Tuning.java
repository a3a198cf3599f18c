package flowopt.rewrite.tune;

import flowopt.analysis.Assertion;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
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

  /** Completes "It was faster with". */
  public abstract String label();

  /**
   * Whether the result is safe only once a run has shown rows, and so their formats, at every
   * target. Such a tuning rests on behaviour that differs between versions of Kettle but not
   * between rows.
   */
  public boolean needsProof() {
    return false;
  }

  /** Whether the cost model can price it, so that it may be applied where nothing is run. */
  public boolean isModelled() {
    return false;
  }

  /** The share of the flow's work that this tuning could affect at a step. */
  double reach(Plan plan, Step step) {
    return plan.forecast().work(step) / plan.forecast().work();
  }

  /** The steps at which it could make a difference that a run can show. */
  public final Predicate<Step> matters(Plan plan) {
    return step -> reach(plan, step) >= MIN_REACH;
  }

  /** The steps of a tuned plan to which a measured gain is put down: those that it changed. */
  public List<Step> cheapened(Plan before, Plan after) {
    List<Step> steps = new ArrayList<>(after.flow().steps());
    steps.removeIf(
        step ->
            before.flow().find(step.name()).filter(old -> hasSameSettings(old, step)).isPresent());
    return steps.isEmpty() ? after.flow().steps() : steps;
  }

  private static boolean hasSameSettings(Step old, Step now) {
    return old.at(now.x(), now.y()).xml().toString().equals(now.xml().toString());
  }

  /** The plan with the tuning at each chosen step where it is safe; empty if there is none. */
  public final Optional<Plan> everywhere(Plan start, Predicate<Step> chosen) {
    Plan plan = start;
    for (Step step : start.analysis().steps()) {
      Optional<Step> now = chosen.test(step) ? plan.flow().find(step.name()) : Optional.empty();
      for (Attempt attempt : now.isPresent() ? at(plan, now.get()) : new ArrayList<Attempt>()) {
        plan = attempt.rewrite().isPresent() ? attempt.rewrite().get().applyFor(getClass()) : plan;
      }
    }
    return plan.equals(start) ? Optional.empty() : Optional.of(plan);
  }

  /** The next assertions that the chosen steps wait for. */
  public final Set<Assertion> wanted(Plan plan, Predicate<Step> chosen) {
    Set<Assertion> wanted = new LinkedHashSet<>();
    for (Step step : plan.analysis().steps()) {
      for (Attempt attempt : chosen.test(step) ? at(plan, step) : new ArrayList<Attempt>()) {
        attempt.refusal().map(Refusal::hold).flatMap(hold -> hold.release()).ifPresent(wanted::add);
      }
    }
    return wanted;
  }
}
