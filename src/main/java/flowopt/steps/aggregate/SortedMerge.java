package flowopt.steps.aggregate;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape.Trait;

/** Sorted merge. It waits on one input at a time, and leaves its directions on its keys. */
final class SortedMerge implements StepType {
  @Override
  public void declare(Declaration step) {
    for (Element field : step.xml().all("fields/field")) {
      Column key = step.fields().read(field.at("name"));
      step.fields().stamp(key, old -> old.with(Trait.DESCENDING, !field.flag("ascending")));
    }
    step.staysPut("it combines several streams");
    step.rows().dependsOnSequence("it merges its inputs in their order");
    step.rows().scramblesOrder();
  }
}
