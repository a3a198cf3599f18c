package flowopt.steps.aggregate;

import flowopt.steps.Declaration;
import flowopt.steps.Rows;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import java.util.List;
import java.util.Optional;

/** Memory group by, which writes its groups in the order of a hash table. */
final class MemoryGroupBy implements StepType {
  @Override
  public void declare(Declaration step) {
    List<Column> read = Keys.read(step, step.xml().all("group/field"));
    List<Aggregate> aggregates = Aggregate.readAll(step);
    if (!aggregates.stream().allMatch(Aggregate::worksInMemory)) {
      step.notUnderstood("it has an aggregate that only Group by knows");
    }
    if (aggregates.stream().anyMatch(Aggregate::failsOnNullInMemory)) {
      step.canThrow("its standard deviation fails on a null");
    }
    if (aggregates.stream().anyMatch(Aggregate::sumsLazyValues)) {
      step.rows().dependsOnSequence("its sum of a lazy field is lazy until any group has a value");
    }
    if (GroupBy.givesRowBack(step, aggregates)) {
      // Without rows it looks up no field, and gives its results the type of the first column.
      step.fields().readAll();
    }
    read.forEach(step.fields()::convert);
    List<Column> keys = Keys.now(step, read);
    GroupBy.group(step, keys, aggregates, Rows.Keyed.ANYWHERE);
    step.rows().orDeclaredFields();
    step.keeps("its groups");
    step.rows().blocks();
    step.rows().scramblesOrder();
    // Kettle 8.1 makes new metadata for every aggregate, so none carries a field unchanged.
    step.fields().keepOnly(keys, (groupBy, column) -> Optional.empty());
    for (Aggregate aggregate : aggregates) {
      aggregate.append(step, aggregate.shapeInMemory());
    }
  }
}
