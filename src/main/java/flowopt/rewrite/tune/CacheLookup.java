package flowopt.rewrite.tune;

import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Variant;
import java.util.Collections;
import java.util.List;

/** Turns on a Database lookup's cache, with no limit: Kettle copies all keys to evict one. */
final class CacheLookup extends Tuning {
  @Override
  public String label() {
    return "caches in Database lookups";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public boolean isModelled() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    return plan.analysis()
        .facts(step)
        .variant(Variant.CACHED, step)
        .map(
            cached ->
                Collections.singletonList(
                    new Rewiring(plan)
                        .put(cached, Costs.ofCached(plan.forecast().rate(step)), step)
                        .because(
                            step,
                            step + " now caches its results",
                            "you asserted that its table does not change",
                            Collections.emptyList())
                        .attempt(step, "cache its results")))
        .orElse(Collections.emptyList());
  }
}
