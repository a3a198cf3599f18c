package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.remove.Unused;
import flowopt.steps.Part;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Stops a step from working out or fetching those of its fields that nothing uses. */
final class RemoveUnusedFields extends Tuning {
  @Override
  public String label() {
    return "unused fields left out";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  /** From the last part to the first, since a later one may use an earlier one's result. */
  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    StepFacts facts = analysis.facts(step);
    if (!analysis.chainOf(step).isPresent() || !facts.worksRowByRow() || facts.overwrites()) {
      return Collections.emptyList();
    }
    Step slim = step;
    List<Column> gone = new ArrayList<>();
    Set<Value> used = new HashSet<>();
    for (int i = facts.parts().size() - 1; i >= 0; i--) {
      Part part = facts.parts().get(i);
      List<Column> lost = new ArrayList<>(facts.created());
      lost.removeIf(column -> !gone.contains(column) && !part.writes().contains(column.value()));
      if (part.isOptional()
          && lost.size() > gone.size()
          && lost.size() < facts.created().size()
          && Collections.disjoint(used, part.writes())
          && Unused.of(analysis, step, lost).isPresent()) {
        slim = part.omittedFrom(slim);
        gone.clear();
        gone.addAll(lost);
      } else {
        part.uses().forEach(use -> used.add(use.column().value()));
      }
    }
    if (gone.isEmpty()) {
      return Collections.emptyList();
    }
    Rewiring edits = new Rewiring(plan).put(slim);
    Unused.of(analysis, step, gone).get().unlist(edits);
    return Collections.singletonList(
        edits
            .because(
                step,
                step + " no longer adds " + Move.list(gone),
                "nothing uses that",
                Collections.emptyList())
            .attempt(step, "leave out " + Move.list(gone)));
  }
}
