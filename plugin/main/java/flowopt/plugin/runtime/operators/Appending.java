package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Inlet;
import flowopt.plugin.runtime.pipeline.Station;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Append streams. The stock step takes the first row of each stream, and compares the layouts. */
public final class Appending extends Station {
  private @Nullable RowMetaInterface output;
  private @Nullable RowSet current;

  public Appending(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
  }

  @Override
  public void putRow(RowMetaInterface layout, Object[] row) throws KettleStepException {
    output = layout;
    super.putRow(layout, row);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public Object @Nullable [] getRowFrom(RowSet rowSet) throws KettleStepException {
    reportAtEnd();
    if (rowSet == current && output != null && !hasListeners()) {
      try {
        Inlet inlet = inlet(rowSet);
        for (Batch rows = inlet.take(); rows != null; rows = inlet.take()) {
          outlet.put(output, rows);
        }
      } catch (Refusal refusal) {
        refuse(refusal.reason());
      }
    }
    current = rowSet;
    return super.getRowFrom(rowSet);
  }
}
