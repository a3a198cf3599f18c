package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names that the lines of a Calculator or a Formula give to their results. */
final class Results {
  private final Declaration step;
  private final Map<String, Integer> firstLine = new HashMap<>();
  private int current = -1;

  Results(Declaration step, List<Element> lines) {
    this.step = step;
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).text("replace_field").isEmpty()) {
        firstLine.putIfAbsent(Names.key(lines.get(i).text("field_name")), i);
      }
    }
  }

  void startNext() {
    current++;
  }

  /**
   * Kettle finds a result that is not worked out yet, and reads whatever an earlier step left in
   * that slot of the row's array. Among unlisted columns, such a name would pass for an input.
   */
  void refuseIfLater(String name) {
    if (firstLine.getOrDefault(Names.key(name), -1) > current
        && !step.fields().current().lists(name)) {
      step.notUnderstood("it reads " + Names.quote(name) + " before working it out");
    }
    // If an unlisted field is called x, Kettle calls the result x_1.
    if (step.fields().current().isOpen()
        && firstLine.keySet().stream()
            .anyMatch(result -> Names.isNumbered(Names.key(name), result))) {
      step.notUnderstood("it reads " + Names.quote(name) + ", which may be one of its own results");
    }
  }
}
