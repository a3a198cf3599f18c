package flowopt.plugin.steps;

import java.util.function.LongFunction;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.BaseStepData;
import org.pentaho.di.trans.step.BaseStepMeta;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaInterface;
import org.pentaho.metastore.api.IMetaStore;

/** A source step whose rows come from a function of their number, from 0. */
public final class RowsMeta extends BaseStepMeta implements StepMetaInterface {
  private final RowMetaInterface layout;
  private final long count;
  private final LongFunction<Object[]> rows;

  public RowsMeta(RowMetaInterface layout, long count, LongFunction<Object[]> rows) {
    this.layout = layout;
    this.count = count;
    this.rows = rows;
  }

  @Override
  public void setDefault() {}

  @Override
  public void getFields(
      RowMetaInterface row,
      String name,
      RowMetaInterface[] info,
      StepMeta next,
      VariableSpace space,
      Repository repository,
      IMetaStore metaStore) {
    row.addRowMeta(layout.clone());
  }

  @Override
  public StepDataInterface getStepData() {
    return new BaseStepData() {};
  }

  @Override
  public StepInterface getStep(
      StepMeta step, StepDataInterface data, int copy, TransMeta flow, Trans trans) {
    return new BaseStep(step, data, copy, flow, trans) {
      private long next;

      @Override
      public boolean processRow(StepMetaInterface meta, StepDataInterface state)
          throws KettleException {
        if (next == count) {
          setOutputDone();
          return false;
        }
        putRow(layout, rows.apply(next++));
        return true;
      }
    };
  }
}
