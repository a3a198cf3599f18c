package flowopt.plugin.runtime.pipeline;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import java.io.IOException;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * An operator for a step that reads rows from outside. It goes on from where the stock step has
 * just read a row, and leaves the reading to it again at the first row that is not plain.
 */
public abstract class Source extends Station {
  private final Window window;
  private long stockRows;
  private boolean ready;

  protected Source(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    window = new Window(batchRows(), eager);
  }

  /** Reads the step's settings, once it has read a row of this layout. */
  protected abstract void prepare(RowMetaInterface output) throws Refusal, KettleException;

  /** Finds up to so many plain rows ahead, and returns how many. */
  protected abstract int scan(int most) throws IOException, Refusal;

  /** Makes the values of the rows that were found, and throws if one has none. */
  protected abstract Batch convert(int rows) throws KettleException;

  /** Moves the step's position past the rows that were found. */
  protected abstract void advance(int rows) throws IOException, Refusal;

  @Override
  public final void putRow(RowMetaInterface layout, Object[] row) throws KettleStepException {
    reportAtEnd();
    super.putRow(layout, row);
    if (!ready && ++stockRows >= warmUpRows() && !hasRefused()) {
      try {
        prepare(layout);
        ready = true;
      } catch (Refusal refusal) {
        refuse(refusal.reason());
      } catch (KettleException | RuntimeException | LinkageError e) {
        refuse("its settings are not plain (" + e.getClass().getSimpleName() + ")");
      }
    }
    try {
      if (ready) {
        run(layout);
      }
    } catch (IOException | KettleException | Refusal e) {
      throw new KettleStepException(e);
    }
  }

  private void run(RowMetaInterface layout) throws IOException, KettleException, Refusal {
    while (!window.rests() && mayGoOn() && !hasListeners()) {
      int rows = scan(window.rows());
      if (rows == 0) {
        window.rest(1);
        continue;
      }
      Batch batch;
      try {
        batch = convert(rows);
      } catch (KettleException | RuntimeException e) {
        window.failed(rows);
        continue;
      }
      window.succeeded(rows);
      advance(rows);
      countInput(rows);
      outlet.put(layout, batch);
    }
  }
}
