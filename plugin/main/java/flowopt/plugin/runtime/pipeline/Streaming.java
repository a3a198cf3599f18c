package flowopt.plugin.runtime.pipeline;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * An operator for a step that handles each row by itself. The stock step takes the first rows,
 * which settles its layouts, and later every row on which the operator throws.
 */
public abstract class Streaming extends Station {
  private final Window window;
  private @Nullable RowMetaInterface output;
  private @Nullable Inlet inlet;
  private long stockRows;

  protected Streaming(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    window = new Window(batchRows(), eager);
  }

  /** Reads the step's settings, once it has handled a row of this layout. */
  protected abstract void prepare(RowMetaInterface input) throws Refusal, KettleException;

  /** Has no effect that lasts, since the stock step may get these rows after all. */
  protected abstract Batch compute(Batch rows) throws KettleException;

  /** Passes on what was just computed. */
  protected void deliver(Batch result) throws KettleException {
    outlet.put(Objects.requireNonNull(outputLayout()), result);
  }

  /** Null until the stock step has shown it. */
  protected @Nullable RowMetaInterface outputLayout() {
    return output;
  }

  /** Whether the next row is the stock step's. */
  protected boolean yields() {
    return hasListeners() || window.rests();
  }

  @Override
  public void putRow(RowMetaInterface layout, Object[] row) throws KettleStepException {
    output = layout;
    super.putRow(layout, row);
  }

  @Override
  public Object @Nullable [] getRow() throws KettleException {
    reportAtEnd();
    if (inlet == null && stockRows++ >= warmUpRows() && outputLayout() != null && !hasRefused()) {
      start();
    }
    if (inlet != null) {
      run(inlet);
    }
    return super.getRow();
  }

  private void start() {
    try {
      Inlet only = onlyInlet();
      prepare(step.getInputRowMeta());
      inlet = only;
    } catch (Refusal refusal) {
      refuse(refusal.reason());
    } catch (KettleException | RuntimeException | LinkageError e) {
      refuse("its settings are not plain (" + e.getClass().getSimpleName() + ")");
    }
  }

  private void run(Inlet input) throws KettleException {
    while (!yields()) {
      Batch rows = input.peek(window.rows());
      if (rows == null || hasListeners()) {
        return;
      }
      Batch result;
      try {
        result = compute(rows);
      } catch (KettleException | RuntimeException e) {
        window.failed(rows.size());
        continue;
      }
      window.succeeded(rows.size());
      input.consume(rows);
      deliver(result);
    }
  }
}
