package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Conjunction;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.cost.StepCosts;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lets a Filter rows discard the rows that it sent to a Dummy that leads nowhere. */
final class RemoveBins extends Tuning {
  @Override
  public String label() {
    return "no Dummy behind filters for the rows that they drop";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  /** The cost model leaves out the Dummy's work. */
  @Override
  double reach(Plan plan, Step step) {
    double dropped = plan.forecast().input(step).rows() - plan.forecast().rowsOut(step);
    return dropped
        * (StepCosts.handOverNanos() + StepCosts.crossingNanos())
        / plan.forecast().work();
  }

  @Override
  public List<Attempt> at(Plan plan, Step filter) {
    Analysis analysis = plan.analysis();
    List<Hop> outputs = new ArrayList<>(analysis.flow().outputs(filter));
    if (!filter.is("FilterRows") || outputs.size() != 2 || !analysis.chainOf(filter).isPresent()) {
      return Collections.emptyList();
    }
    outputs.removeAll(analysis.liveOutputs(filter));
    if (outputs.size() != 1 || !Conjunction.of(analysis, filter).isPresent()) {
      return Collections.emptyList();
    }
    Step bin = outputs.get(0).to();
    if (analysis.flow().inputs(bin).size() > 1 || analysis.marks().constrains(bin.name())) {
      return Collections.emptyList();
    }
    String side =
        filter.xml().text("send_true_to").equalsIgnoreCase(bin.name())
            ? "send_true_to"
            : "send_false_to";
    return new Rewiring(plan)
        .put(new Step(filter.xml().with(side, "")))
        .remove(bin)
        .because(
            filter,
            filter + " now discards rows itself, and " + bin + " is removed",
            "that Dummy leads nowhere",
            Collections.emptyList())
        .attempt();
  }
}
