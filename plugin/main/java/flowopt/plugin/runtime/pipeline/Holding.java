package flowopt.plugin.runtime.pipeline;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * An operator for a step whose result depends on several rows. The stock step takes the first row,
 * which settles its layouts, and the operator then does the whole stream. What the stock step makes
 * of its one row at the end is dropped.
 */
public abstract class Holding extends Station {
  private Object @Nullable [] first;
  private boolean done;

  protected Holding(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
  }

  /** Reads the step's settings, once it has taken a row of this layout. */
  protected abstract void prepare(RowMetaInterface input) throws Refusal;

  /** A refusal means that the stock step is ready to go on with the rows that are left. */
  protected abstract void run(Batch firstRow, Inlet rest) throws KettleException, Refusal;

  @Override
  public final Object @Nullable [] getRow() throws KettleException {
    reportAtEnd();
    if (first == null) {
      first = super.getRow();
      return first;
    }
    if (!done && !hasRefused()) {
      try {
        requireNoListeners();
        Inlet rest = onlyInlet();
        prepare(step.getInputRowMeta());
        run(Batch.of(first, step.getInputRowMeta().size()), rest);
        done = true;
      } catch (Refusal refusal) {
        refuse(refusal.reason());
      }
    }
    return super.getRow();
  }

  @Override
  public final void putRow(RowMetaInterface layout, Object[] row) throws KettleStepException {
    if (!done) {
      super.putRow(layout, row);
    }
  }
}
