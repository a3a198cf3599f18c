package flowopt.plugin.runtime.operators;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Streaming;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Dummy: passes its batches on. */
public final class Forward extends Streaming {
  public Forward(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
  }

  @Override
  protected void prepare(RowMetaInterface input) {}

  @Override
  protected Batch compute(Batch rows) {
    return rows;
  }
}
