package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.StepFacts;
import flowopt.steps.script.Memo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Makes a script that depends only on some text run once for each text. */
final class RememberResults extends Tuning {
  @Override
  public String label() {
    return "scripts that remember their results";
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Task task = step.is("ScriptValueMod") ? analysis.taskOf(step).orElse(null) : null;
    Element tab =
        step.xml().all("jsScripts/jsScript").stream()
            .filter(script -> script.number("jsScript_type", -1) == 0)
            .reduce((earlier, later) -> later)
            .orElse(null);
    if (task == null || tab == null || !step.xml().text("script").isEmpty()) {
      return Collections.emptyList();
    }
    List<String> inputs = namesRead(task.facts());
    List<String> outputs = new ArrayList<>();
    step.xml().all("fields/field").forEach(field -> outputs.add(field.text("name")));
    Memo memo = new Memo(tab.text("jsScript_script").replace("\r\n", "\n"), inputs);
    if (!memo.canWrap(outputs)) {
      return Collections.emptyList();
    }
    Step wrapped =
        new Step(step.xml().replace(tab, tab.with("jsScript_script", memo.code(outputs))));
    // The step's declaration says whether the wrapping is faithful, and which fields it makes
    // Kettle bind.
    StepFacts now = analysis.chainOf(step).get().place(wrapped, task.in(), step).facts();
    if (now.fixedReason().isPresent() || now.readsAll() || !namesRead(now).equals(inputs)) {
      return Collections.emptyList();
    }
    return new Rewiring(plan)
        .put(wrapped)
        .because(
            step,
            step + " now remembers its results for up to 10,000 inputs",
            "they depend on nothing but " + String.join(", ", inputs),
            Collections.emptyList())
        .attempt();
  }

  private static List<String> namesRead(StepFacts facts) {
    return facts.reads().stream()
        .map(read -> read.column().name())
        .distinct()
        .sorted()
        .collect(Collectors.toList());
  }
}
