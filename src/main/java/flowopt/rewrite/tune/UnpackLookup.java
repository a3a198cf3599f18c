package flowopt.rewrite.tune;

import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Variant;
import java.util.Collections;
import java.util.List;

/**
 * Turns off Stream lookup's "preserve memory", which serializes each key and unpacks each match.
 */
final class UnpackLookup extends Tuning {
  @Override
  public String label() {
    return "\"preserve memory\" off in Stream lookups";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    return plan.analysis()
        .facts(step)
        .variant(Variant.UNPACKED, step)
        .map(
            unpacked ->
                Collections.singletonList(
                    new Rewiring(plan)
                        .put(unpacked)
                        .because(
                            step,
                            step + " no longer preserves memory",
                            "you asserted that its lookup rows fit, and both modes find the same keys equal",
                            Collections.emptyList())
                        .attempt(step, "stop preserving memory")))
        .orElse(Collections.emptyList());
  }
}
