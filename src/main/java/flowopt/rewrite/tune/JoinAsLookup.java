package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.remove.RemoveNeedlessSort;
import flowopt.steps.Join;
import flowopt.steps.StepFacts;
import flowopt.steps.Variant;
import flowopt.steps.catalog.NewSteps;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Replaces an inner or left outer Merge join by a Stream lookup of its second input, whose sort
 * goes. The first input's sort is left to the rule for needless sorts.
 */
final class JoinAsLookup extends Tuning {
  @Override
  public String label() {
    return "Stream lookups in place of Merge joins";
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
  double reach(Plan plan, Step step) {
    double share = super.reach(plan, step);
    for (Hop hop : plan.flow().inputs(step)) {
      share += super.reach(plan, hop.from());
    }
    return share;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    StepFacts facts = analysis.facts(step);
    List<Attempt> attempts = new ArrayList<>();
    if (facts.variant(Variant.LOOKUP, step).isPresent()
        && analysis.flow().outputs(step).size() == 1) {
      Step last = analysis.flow().step(facts.join().get().right().stepKey());
      if (RemoveNeedlessSort.isPlain(analysis, last) && analysis.flow().inputs(last).size() == 1) {
        attempts.add(
            rewrite(plan, facts, new Rewiring(plan).bypass(last), ", and " + last + " is removed"));
      }
      attempts.add(rewrite(plan, facts, new Rewiring(plan), ""));
    }
    return attempts;
  }

  private static Attempt rewrite(Plan plan, StepFacts facts, Rewiring edits, String more) {
    Step step = facts.step();
    Join join = facts.join().get();
    Step lookup = facts.variant(Variant.LOOKUP, edits.current(step)).get();
    edits.put(
        lookup,
        Costs.ofChanged(plan.forecast().rate(step), step, lookup).with(Collections.emptyList()),
        step);
    String what = step + " is now a Stream lookup" + more;
    Optional<Column> key = facts.output().holding(join.right().keys().get(0).value());
    if (!join.left().keepsUnmatched() && key.isPresent()) {
      Step matched = NewSteps.notNull(edits.freeName("Keep matches"), key.get());
      edits.put(matched).insert(plan.flow().outputs(step).get(0), matched);
      what += "; " + matched + " drops the rows without a partner";
    }
    return edits
        .because(
            step,
            what,
            "you asserted that its second input has one row for each key",
            Collections.emptyList())
        .attempt(step, "become a Stream lookup");
  }
}
