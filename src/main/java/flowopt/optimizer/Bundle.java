package flowopt.optimizer;

import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Planner;
import flowopt.rewrite.tune.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A plan with tunings that are timed as one, each applied wherever it is safe and could matter. */
final class Bundle {
  /** The tunings that changed something, in order. */
  final List<Tuning> members = new ArrayList<>();

  final Plan holder;
  final Plan plan;

  Bundle(Planner planner, Plan holder, List<Tuning> tunings) {
    Plan sofar = holder;
    for (Tuning tuning : tunings) {
      Optional<Plan> tuned = tuning.everywhere(sofar, worthTiming(tuning, sofar));
      if (tuned.isPresent()) {
        members.add(tuning);
        sofar = planner.refine(sofar, tuned.get());
      }
    }
    this.holder = holder;
    plan = sofar;
  }

  static Predicate<Step> worthTiming(Tuning tuning, Plan plan) {
    return tuning.matters(plan).and(step -> plan.forecast().rate(step).isMeasured());
  }

  boolean has(Predicate<Tuning> kind) {
    return members.stream().anyMatch(kind);
  }

  String label() {
    return members.stream().map(Tuning::label).collect(Collectors.joining(", with "));
  }
}
