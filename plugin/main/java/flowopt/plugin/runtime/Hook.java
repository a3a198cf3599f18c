package flowopt.plugin.runtime;

import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.RowHandler;

/**
 * Sits between one copy of a step and its row sets. The hook that came last sees each call first.
 */
public abstract class Hook implements RowHandler {
  protected final BaseStep step;

  private final RowHandler below;
  private RowHandler next;
  private @Nullable Hook above;

  /** Call before the step's thread starts, and then {@link #attach}. */
  protected Hook(BaseStep step) {
    this.step = step;
    below = step.getRowHandler();
    next = below;
    if (below instanceof Hook) {
      ((Hook) below).above = this;
    }
  }

  /** Also for a hook that has left, from any thread. The step notices it soon, not at once. */
  public final void attach() {
    route(this);
  }

  /** The step's calls pass it by, at no cost. */
  protected final void detach() {
    route(below);
  }

  /** Whether this hook, or one below it, must be passed each row that the step writes. */
  protected boolean needsEachRow() {
    return below instanceof Hook && ((Hook) below).needsEachRow();
  }

  private void route(RowHandler handler) {
    if (above == null) {
      step.setRowHandler(handler);
    } else {
      above.next = handler;
    }
  }

  @Override
  public Object @Nullable [] getRow() throws KettleException {
    return next.getRow();
  }

  @Override
  public Object @Nullable [] getRowFrom(RowSet rowSet) throws KettleStepException {
    return next.getRowFrom(rowSet);
  }

  @Override
  public void putRow(RowMetaInterface columns, Object[] row) throws KettleStepException {
    next.putRow(columns, row);
  }

  @Override
  public void putRowTo(RowMetaInterface columns, Object[] row, RowSet rowSet)
      throws KettleStepException {
    next.putRowTo(columns, row, rowSet);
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
    next.putError(columns, row, count, texts, fields, codes);
  }
}
