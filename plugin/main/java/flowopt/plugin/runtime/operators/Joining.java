package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Inlet;
import flowopt.plugin.runtime.pipeline.Station;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.mergejoin.MergeJoinData;
import org.pentaho.di.trans.steps.mergejoin.MergeJoinMeta;

/**
 * Merge join. The stock step reads one row of each side before anything else, and the operator does
 * the whole join inside the second of those calls. What the stock step then joins is dropped.
 */
public final class Joining extends Station {
  private @Nullable RowSet leftRows;
  private Object @Nullable [] firstLeft;
  private boolean done;

  public Joining(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
  }

  @Override
  public Object @Nullable [] getRowFrom(RowSet rowSet) throws KettleStepException {
    reportAtEnd();
    if (leftRows == null) {
      leftRows = rowSet;
      firstLeft = super.getRowFrom(rowSet);
      return firstLeft;
    }
    try {
      return done || hasRefused() ? super.getRowFrom(rowSet) : join(leftRows, rowSet);
    } catch (Refusal refusal) {
      refuse(refusal.reason());
      return super.getRowFrom(rowSet);
    } catch (KettleValueException e) {
      throw new KettleStepException(e);
    }
  }

  /** Returns the first row of the right side. */
  @SuppressWarnings("ReferenceEquality")
  private Object[] join(RowSet leftSet, RowSet rightSet)
      throws Refusal, KettleStepException, KettleValueException {
    requireNoListeners();
    Inlet leftInlet = inlet(leftSet);
    Inlet rightInlet = inlet(rightSet);
    Batch firstRight = firstLeft == null || leftSet == rightSet ? null : rightInlet.peek(1);
    if (firstLeft == null || firstRight == null) {
      throw new Refusal("a side has no rows of its own");
    }
    MergeJoinMeta settings = (MergeJoinMeta) copy.meta;
    if (settings.getKeyFields1().length != settings.getKeyFields2().length) {
      throw new Refusal("its sides have different numbers of keys");
    }
    MergeJoinData data = (MergeJoinData) copy.data;
    RowMetaInterface layout = leftSet.getRowMeta();
    JoinSide left = new JoinSide(leftInlet, layout, settings.getKeyFields1(), data.two_optional);
    JoinSide right =
        new JoinSide(
            rightInlet, rightSet.getRowMeta(), settings.getKeyFields2(), data.one_optional);
    Object[] forStock = firstRight.row(0).clone();
    rightInlet.consume(firstRight);
    left.load(Batch.of(firstLeft, layout.size()));
    right.load(firstRight);
    new Merge(this, outlet, left, right, batchRows()).run();
    done = true;
    return forStock;
  }

  @Override
  public void putRow(RowMetaInterface layout, Object[] row) throws KettleStepException {
    if (!done) {
      super.putRow(layout, row);
    }
  }
}
