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
import java.util.function.UnaryOperator;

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

  /** An edit for each field that the step can do without, which works after any later one. */
  private static List<UnaryOperator<Element>> omissions(Step step) {
    switch (Names.key(step.type())) {
      case "streamlookup":
      case "dblookup":
        return entries(step, "lookup/value");
      case "calculator":
        return entries(step, "calculation");
      case "constant":
      case "scriptvaluemod":
      case "replacestring":
      case "stringcut":
        return entries(step, "fields/field");
      case "regexeval":
        return CaptureGroups.omissions(step.xml());
      default:
        return Collections.emptyList();
    }
  }

  private static List<UnaryOperator<Element>> entries(Step step, String path) {
    List<UnaryOperator<Element>> edits = new ArrayList<>();
    step.xml().all(path).forEach(entry -> edits.add(xml -> xml.remove(entry)));
    return edits;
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
    List<UnaryOperator<Element>> omissions = omissions(step);
    Collections.reverse(omissions);
    for (UnaryOperator<Element> omission : omissions) {
      Step without = new Step(omission.apply(slim.xml()));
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
