package flowopt.rewrite.remove;

import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Joins neighbouring Filter rows into one, which saves handing rows from one to the other. */
final class FuseFilters implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step first) {
    List<Attempt> attempts = new ArrayList<>();
    for (FilterRun run : FilterRun.from(plan, first, 2, Integer.MAX_VALUE)) {
      List<Step> gone = run.followers();
      Step fused = plan.analysis().conjunctionOf(first).get().keeping(run.terms);
      attempts.add(
          new Rewiring(plan)
              .put(fused, plan.forecast().rate(first).with(run.tests), first)
              .replace(gone, Collections.emptyList())
              .because(
                  first,
                  first
                      + " now also does the work of "
                      + Move.list(gone)
                      + ", and takes "
                      + (gone.size() > 1 ? "their" : "its")
                      + " place",
                  "Kettle tests the terms in the same order and stops at the same one",
                  Collections.emptyList())
              .attempt(first, "be fused with " + Move.list(gone)));
    }
    return attempts;
  }
}
