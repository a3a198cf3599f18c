package flowopt.plugin.engine;

import flowopt.plugin.runtime.Hook;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Sees every row that one copy of a step writes, and ends the step at a row limit. */
final class Gate extends Hook {
  /** Called on the step's thread, before anything downstream can change the row. */
  interface Observer {
    void written(RowMetaInterface columns, Object[] row) throws KettleStepException;
  }

  private final long limit;
  private final Observer observer;
  private BooleanSupplier endsEarly = () -> false;
  private BooleanSupplier takesRows = () -> true;
  private @Nullable Iterator<Object[]> substitutes;
  private long written;
  private boolean cutShort;

  Gate(StepMetaDataCombi copy, long limit, Observer observer) {
    super((BaseStep) copy.step);
    this.limit = limit;
    this.observer = observer;
    attach();
  }

  /** Also ends the step before a row for which this holds. */
  void endWhen(BooleanSupplier condition) {
    endsEarly = condition;
  }

  /** The step finds its main input at an end once this no longer holds. */
  void feedWhile(BooleanSupplier condition) {
    takesRows = condition;
  }

  /** A source reads its own rows, and so takes its own time, but these go on in their place. */
  void substitute(List<Object[]> rows) {
    substitutes = rows.iterator();
  }

  @Override
  protected boolean needsEachRow() {
    return true;
  }

  void report(RunResult result) {
    StepRun run = result.of(step.getStepname());
    run.rowsWritten += written;
    run.cutShort |= cutShort;
  }

  // A stopped step that touches a row set stops the whole run, hence the checks of cutShort.
  @Override
  public Object @Nullable [] getRow() throws KettleException {
    return cutShort || !takesRows.getAsBoolean() ? null : super.getRow();
  }

  @Override
  public Object @Nullable [] getRowFrom(RowSet rowSet) throws KettleStepException {
    return cutShort ? null : super.getRowFrom(rowSet);
  }

  @Override
  public void putRow(RowMetaInterface columns, Object[] row) throws KettleStepException {
    if (admits(columns, row)) {
      super.putRow(columns, substitutes == null ? row : substitutes.next());
    }
  }

  @Override
  public void putRowTo(RowMetaInterface columns, Object[] row, RowSet rowSet)
      throws KettleStepException {
    if (admits(columns, row)) {
      super.putRowTo(columns, row, rowSet);
    }
  }

  @Override
  public void putError(
      RowMetaInterface columns,
      Object[] row,
      long count,
      String texts,
      @Nullable String fields,
      String codes)
      throws KettleStepException {
    if (!cutShort) {
      super.putError(columns, row, count, texts, fields, codes);
    }
  }

  /** Cuts only at the row past the limit, so that an input of just that size counts as whole. */
  private boolean admits(RowMetaInterface columns, Object[] row) throws KettleStepException {
    boolean ends = endsEarly.getAsBoolean() || (substitutes != null && !substitutes.hasNext());
    if (written < limit && !cutShort && !ends) {
      written++;
      observer.written(columns, row);
      return true;
    }
    if (!cutShort) {
      cutShort = true;
      step.setOutputDone();
      drainInputs();
      step.setStopped(true);
    }
    return false;
  }

  /** A step that feeds this one, with file names say, would wait for ever on a full row set. */
  private void drainInputs() throws KettleStepException {
    try {
      Object[] row;
      do {
        row = super.getRow();
      } while (row != null);
    } catch (KettleException e) {
      throw new KettleStepException(e);
    }
  }
}
