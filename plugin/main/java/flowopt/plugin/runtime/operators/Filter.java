package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.pipeline.Outlet;
import flowopt.plugin.runtime.pipeline.Streaming;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.filterrows.FilterRowsData;
import org.pentaho.di.trans.steps.filterrows.FilterRowsMeta;

/** Filter rows. Each term is tested on the rows on which Kettle would come to it. */
public final class Filter extends Streaming {
  private final FilterRowsData data;
  private @Nullable Test test;
  private boolean[] passed = new boolean[0];

  /** Gives the result for each row. */
  interface Test {
    boolean[] on(Batch rows) throws KettleException;
  }

  public Filter(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    data = (FilterRowsData) copy.data;
  }

  @Override
  protected @Nullable RowMetaInterface outputLayout() {
    return data.outputRowMeta;
  }

  @Override
  protected void prepare(RowMetaInterface input) throws KettleException, Refusal {
    test = testOf(((FilterRowsMeta) copy.meta).getCondition(), input);
  }

  private static Test testOf(Condition condition, RowMetaInterface layout)
      throws KettleException, Refusal {
    if (condition.isAtomic()) {
      return Terms.of(condition, layout);
    }
    Test whole = testOf(condition.getCondition(0), layout);
    for (int i = 1; i < condition.nrConditions(); i++) {
      Condition next = condition.getCondition(i);
      whole = combine(whole, next.getOperator(), next, layout);
    }
    return condition.isNegated() ? not(whole) : whole;
  }

  private static Test combine(Test first, int operator, Condition next, RowMetaInterface layout)
      throws KettleException, Refusal {
    int[] fields = Terms.fieldsOf(next, layout);
    Test second = testOf(next, layout);
    switch (operator) {
      case Condition.OPERATOR_OR:
        return unlessDecided(first, true, second, fields);
      case Condition.OPERATOR_AND:
        return unlessDecided(first, false, second, fields);
      case Condition.OPERATOR_OR_NOT:
        return unlessDecided(first, true, not(second), fields);
      case Condition.OPERATOR_AND_NOT:
        return unlessDecided(first, false, not(second), fields);
      case Condition.OPERATOR_XOR:
        return rows -> {
          boolean[] results = first.on(rows);
          boolean[] others = second.on(rows);
          for (int row = 0; row < results.length; row++) {
            results[row] ^= others[row];
          }
          return results;
        };
      default:
        return first;
    }
  }

  private static Test unlessDecided(Test first, boolean decisive, Test second, int[] fields) {
    return rows -> {
      boolean[] results = first.on(rows);
      int[] open = Outlet.rowsWith(results, !decisive);
      Column[] columns = new Column[rows.width()];
      for (int field : fields) {
        columns[field] = rows.column(field).take(open, open.length);
      }
      boolean[] others = second.on(new Batch(columns, open.length));
      for (int i = 0; i < open.length; i++) {
        results[open[i]] = others[i];
      }
      return results;
    };
  }

  private static Test not(Test test) {
    return rows -> {
      boolean[] results = test.on(rows);
      for (int row = 0; row < results.length; row++) {
        results[row] = !results[row];
      }
      return results;
    };
  }

  @Override
  protected Batch compute(Batch rows) throws KettleException {
    passed = Objects.requireNonNull(test).on(rows);
    return rows;
  }

  @Override
  protected void deliver(Batch rows) throws KettleException {
    if (data.chosesTargetSteps) {
      outlet.route(data.outputRowMeta, rows, passed, data.trueRowSet, data.falseRowSet);
    } else {
      int[] kept = Outlet.rowsWith(passed, true);
      super.deliver(kept.length == rows.size() ? rows : rows.take(kept, kept.length));
    }
  }
}
