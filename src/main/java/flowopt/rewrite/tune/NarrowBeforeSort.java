package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.remove.Unused;
import flowopt.steps.StepFacts;
import flowopt.steps.catalog.NewSteps;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Removes the fields that nothing uses ahead of a sort, which would hold or spill them. */
final class NarrowBeforeSort extends Tuning {
  @Override
  public String label() {
    return "unused fields removed before sorts";
  }

  @Override
  public List<Attempt> at(Plan plan, Step sort) {
    Analysis analysis = plan.analysis();
    StepFacts facts = analysis.facts(sort);
    if (!facts.sorts() || facts.input().isOpen() || !analysis.chainOf(sort).isPresent()) {
      return Collections.emptyList();
    }
    List<Column> idle = new ArrayList<>();

    for (Column column : facts.input().columns()) {
      List<Column> more = new ArrayList<>(idle);
      more.add(column);
      if (!facts.mentioned().contains(column.value())
          && Unused.of(analysis, sort, more).isPresent()) {
        idle = more;
      }
    }
    Optional<Unused> unused = idle.isEmpty() ? Optional.empty() : Unused.of(analysis, sort, idle);
    if (!unused.isPresent()) {
      return Collections.emptyList();
    }
    Rewiring edits = new Rewiring(plan);
    Step narrow = NewSteps.remove(edits.freeName("Drop unused fields"), idle);
    Chain chain = analysis.chainOf(sort).get();
    List<Step> order = new ArrayList<>(chain.steps());
    order.add(order.indexOf(sort), narrow);
    unused.get().unlist(edits);
    return Collections.singletonList(
        edits
            .put(narrow)
            .lay(chain, order)
            .because(
                narrow,
                narrow + " removes " + Move.list(idle) + " ahead of " + sort,
                "nothing after it uses that",
                Collections.emptyList())
            .attempt(sort, "do without " + Move.list(idle)));
  }
}
