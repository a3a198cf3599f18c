package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.trim.Unused;
import flowopt.steps.Column;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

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

  /**
   * Where the entries are that each add one field, whose other entries do not depend on their
   * place.
   */
  private static List<Element> entries(Step step) {
    switch (Names.key(step.type())) {
      case "streamlookup":
      case "dblookup":
        return step.xml().all("lookup/value");
      case "calculator":
        return step.xml().all("calculation");
      case "constant":
      case "scriptvaluemod":
      case "replacestring":
      case "stringcut":
        return step.xml().all("fields/field");
      default:
        return Collections.emptyList();
    }
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Task task = analysis.taskOf(step).orElse(null);
    if (task == null || task.facts().overwrites() || analysis.marks().constrains(step.name())) {
      return Collections.emptyList();
    }
    Chain chain = analysis.chainOf(step).get();
    Step slim = step;
    List<Column> gone = new ArrayList<>();
    List<Element> entries = entries(step);
    Collections.reverse(entries);
    for (Element entry : entries) {
      Step without = new Step(slim.xml().remove(entry));
      StepFacts facts = chain.place(without, task.in(), step).facts();
      List<Column> lost = new ArrayList<>(task.facts().created());
      lost.removeAll(facts.created());
      if (!facts.fixedReason().isPresent()
          // Among unlisted columns, a result that another entry reads would pass for an input.
          && task.facts().mentioned().containsAll(facts.mentioned())
          && !facts.created().isEmpty()
          && lost.size() == gone.size() + 1
          && facts.created().size() + lost.size() == task.facts().created().size()
          && Unused.of(analysis, step, lost).isPresent()) {
        slim = without;
        gone = lost;
      }
    }
    Optional<Unused> unused = gone.isEmpty() ? Optional.empty() : Unused.of(analysis, step, gone);
    if (!unused.isPresent()) {
      return Collections.emptyList();
    }
    Rewiring edits = new Rewiring(plan).put(slim);
    unused.get().unlist(edits);
    return edits
        .because(
            step,
            step + " no longer adds " + Move.list(gone),
            "nothing uses that",
            Collections.emptyList())
        .attempt();
  }
}
