package flowopt.steps.aggregate;

import flowopt.steps.Declaration;
import flowopt.steps.Handover;
import flowopt.steps.Rows;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import java.util.List;

/** Unique rows (HashSet), which compares Java objects and ignores Kettle's flags. */
final class UniqueByHash implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().mayBeNone();
    step.fields().areHandedOver(Handover.UNTOUCHED);
    step.keeps("its keys");
    List<Column> keys = step.fields().readEach(step.xml().all("fields/field"), "name");
    boolean storesValues = step.xml().flag("store_values");
    if (storesValues && !keys.isEmpty()) {
      Keys.keepFirst(step, keys, Rows.Keyed.ANYWHERE);
      return;
    }
    step.rows().drops();
    step.rows()
        .dependsOnSequence(
            storesValues
                ? "it compares whole arrays, spare slots included"
                : "it compares only hash codes, so one key can hide another");
    if (keys.isEmpty()) {
      step.fields().readAll();
      step.rows().seesSpareSlots();
    }
    if (storesValues) {
      step.rows().sharesArrays();
    }
  }
}
