package flowopt.optimizer;

import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.tune.Tuning;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A plan with tunings that are timed as one, since some only pay together. */
final class Bundle {
  /** One tuning opens the way for another, but seldom a third time. */
  private static final int PASSES = 2;

  /** The tunings that changed something, in order. */
  final Set<Tuning> members = new LinkedHashSet<>();

  final Plan holder;
  Plan plan;

  private final Planner planner;

  Bundle(Planner planner, Plan holder) {
    this.planner = planner;
    this.holder = holder;
    plan = holder;
  }

  static Predicate<Step> worthTiming(Tuning tuning, Plan plan) {
    return tuning.matters(plan).and(step -> plan.forecast().rate(step).isMeasured());
  }

  /** Applies the tuning wherever it is safe and could matter. */
  Bundle add(Tuning tuning) {
    Optional<Plan> tuned = tuning.everywhere(plan, worthTiming(tuning, plan));
    if (tuned.isPresent()) {
      members.add(tuning);
      plan = planner.refine(plan, tuned.get());
    }
    return this;
  }

  Bundle addAll(List<Tuning> tunings) {
    for (int pass = 0; pass < PASSES; pass++) {
      tunings.forEach(this::add);
    }
    return this;
  }

  boolean has(Predicate<Tuning> kind) {
    return members.stream().anyMatch(kind);
  }

  String label() {
    return members.stream().map(Tuning::label).collect(Collectors.joining(", with "));
  }
}
