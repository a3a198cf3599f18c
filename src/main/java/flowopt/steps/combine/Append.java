package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Union;
import java.util.Arrays;
import java.util.List;

/** Append streams. The tail's rows get the head's metadata. */
final class Append implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element head = step.xml().at("head_name");
    Element tail = step.xml().at("tail_name");
    List<Schema> streams = Arrays.asList(step.namedInput(head), step.namedInput(tail));
    if (head.text().equalsIgnoreCase(tail.text())) {
      step.notUnderstood("its head and its tail are one step");
    }
    if (!Union.alike(streams)) {
      step.canThrow("its inputs are not known to have the same columns");
    }
    step.fields().startFrom(Union.of(step.name(), streams));
    step.concatenates();
  }
}
