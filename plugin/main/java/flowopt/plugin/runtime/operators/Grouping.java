package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.Part;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.pipeline.Holding;
import flowopt.plugin.runtime.pipeline.Inlet;
import flowopt.plugin.runtime.values.Breaks;
import flowopt.plugin.runtime.values.RowOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueDataUtil;
import org.pentaho.di.core.row.value.ValueMetaBase;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.groupby.GroupByData;
import org.pentaho.di.trans.steps.groupby.GroupByMeta;

/** Group by. As in Kettle, a group's keys are those of its last row. */
public final class Grouping extends Holding {
  private final List<Aggregate> aggregates = new ArrayList<>();
  private final GroupByData data;
  private boolean nullsAreZero;

  public Grouping(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    data = (GroupByData) copy.data;
  }

  @Override
  protected void prepare(RowMetaInterface input) throws Refusal {
    GroupByMeta settings = (GroupByMeta) copy.meta;
    if (settings.passAllRows()) {
      throw new Refusal("it includes all rows");
    }
    Part<Boolean> stockZeroes = new Part<>(step, "allNullsAreZero", Boolean.class);
    for (int i = 0; i < data.subjectnrs.length; i++) {
      int code = settings.getAggregateType()[i];
      String separator =
          code == GroupByMeta.TYPE_GROUP_CONCAT_STRING
              ? step.environmentSubstitute(Const.NVL(settings.getValueField()[i], ""))
              : ", ";
      aggregates.add(
          Aggregate.of(
              code,
              input.getValueMeta(data.subjectnrs[i]),
              data.aggMeta.getValueMeta(i),
              separator,
              isOn(Const.KETTLE_AGGREGATION_MIN_NULL_IS_VALUED)));
    }
    nullsAreZero = stockZeroes.get();
    // The stock step ends with a group of its one row, and would fail on a null that has no zero.
    stockZeroes.set(false);
  }

  private boolean isOn(String variable) {
    return Boolean.TRUE.equals(
        ValueMetaBase.convertStringToBoolean(step.getVariable(variable, "N")));
  }

  @Override
  protected void run(Batch firstRow, Inlet rest) throws KettleException {
    Breaks breaks = new Breaks(new RowOrder(data.inputRowMeta, data.groupnrs));
    breaks.in(firstRow);
    add(firstRow, new int[0]);
    Batch lastKeys = firstRow.select(data.groupnrs);
    for (Batch rows = rest.take(); rows != null; rows = rest.take()) {
      int[] starts = breaks.in(rows);
      Batch totals = add(rows, starts);
      Batch keys = rows.select(data.groupnrs);
      if (starts.length > 0) {
        outlet.put(data.groupAggMeta, keysBefore(starts, lastKeys, keys).beside(totals));
      }
      lastKeys = keys.slice(keys.size() - 1, keys.size());
    }
    if (mayGoOn()) {
      Column[] totals = new Column[aggregates.size()];
      for (int i = 0; i < totals.length; i++) {
        totals[i] = Boxed.repeat(finish(i), 1);
      }
      outlet.put(data.groupAggMeta, lastKeys.beside(new Batch(totals, 1)));
    }
  }

  private static Batch keysBefore(int[] starts, Batch lastKeys, Batch keys) {
    int earlier = starts[0] == 0 ? 1 : 0;
    int[] ends = new int[starts.length - earlier];
    for (int i = 0; i < ends.length; i++) {
      ends[i] = starts[earlier + i] - 1;
    }
    Batch own = keys.take(ends, ends.length);
    return earlier == 0 ? own : Batch.concat(Arrays.asList(lastKeys, own));
  }

  /** Returns the results of the groups that end before these starts. */
  private Batch add(Batch rows, int[] starts) throws KettleException {
    Column[] totals = new Column[aggregates.size()];
    for (int i = 0; i < totals.length; i++) {
      Aggregate aggregate = aggregates.get(i);
      Column values = aggregate.prepare(rows.column(data.subjectnrs[i]));
      Object[] results = new Object[starts.length];
      int from = 0;
      for (int group = 0; group < starts.length; group++) {
        aggregate.add(values, from, starts[group]);
        results[group] = finish(i);
        from = starts[group];
      }
      aggregate.add(values, from, rows.size());
      totals[i] = new Boxed(results);
    }
    return new Batch(totals, starts.length);
  }

  private @Nullable Object finish(int index) throws KettleException {
    Object result = aggregates.get(index).finish();
    return result == null && nullsAreZero
        ? ValueDataUtil.getZeroForValueMetaType(data.aggMeta.getValueMeta(index))
        : result;
  }
}
