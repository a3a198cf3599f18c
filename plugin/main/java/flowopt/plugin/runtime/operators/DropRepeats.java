package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Holding;
import flowopt.plugin.runtime.pipeline.Inlet;
import flowopt.plugin.runtime.values.Breaks;
import flowopt.plugin.runtime.values.RowOrder;
import java.util.stream.IntStream;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.uniquerows.UniqueRowsData;
import org.pentaho.di.trans.steps.uniquerows.UniqueRowsMeta;

/** Unique rows. */
public final class DropRepeats extends Holding {
  public DropRepeats(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
  }

  @Override
  protected void prepare(RowMetaInterface input) throws Refusal {
    if (((UniqueRowsMeta) copy.meta).isCountRows()
        || ((UniqueRowsData) copy.data).sendDuplicateRows) {
      throw new Refusal("it counts or redirects the repeated rows");
    }
  }

  @Override
  protected void run(Batch firstRow, Inlet rest) throws KettleException {
    UniqueRowsData data = (UniqueRowsData) copy.data;
    int[] keys =
        data.fieldnrs.length > 0 ? data.fieldnrs : IntStream.range(0, firstRow.width()).toArray();
    Breaks breaks = new Breaks(new RowOrder(data.outputRowMeta, keys));
    for (Batch rows = firstRow; rows != null; rows = rest.take()) {
      outlet.put(data.outputRowMeta, breaks.firstRows(rows));
    }
  }
}
