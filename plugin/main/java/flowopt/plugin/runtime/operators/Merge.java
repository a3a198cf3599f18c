package flowopt.plugin.runtime.operators;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Outlet;
import flowopt.plugin.runtime.pipeline.Station;
import flowopt.plugin.runtime.values.RowOrder;
import java.util.List;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;

/**
 * Joins two streams. It waits for the sides in the order in which Kettle does, and only with all
 * its rows passed on, so no split and rejoin newly hangs.
 */
final class Merge {
  private final Station station;
  private final Outlet outlet;
  private final JoinSide left;
  private final JoinSide right;
  private final RowMetaInterface layout = new RowMeta();
  private final RowOrder order;

  /** The pairs that have not been passed on, as rows of the two batches. */
  private final int[] leftRows;

  private final int[] rightRows;
  private int pairs;

  Merge(Station station, Outlet outlet, JoinSide left, JoinSide right, int batchRows) {
    this.station = station;
    this.outlet = outlet;
    this.left = left;
    this.right = right;
    layout.mergeRowMeta(left.layout.clone());
    layout.mergeRowMeta(right.layout.clone());
    order = new RowOrder(left.layout, left.keys, right.layout, right.keys);
    leftRows = new int[batchRows];
    rightRows = new int[batchRows];
  }

  void run() throws KettleStepException, KettleValueException {
    while (true) {
      if (left.needsRows() || right.needsRows()) {
        flush(left.batch, right.batch);
      }
      boolean hasLeft = left.hasRow();
      boolean hasRight = right.hasRow();
      if (!(hasLeft && (hasRight || left.kept)) && !(hasRight && right.kept)) {
        break;
      }
      int side =
          !hasLeft
              ? 1
              : !hasRight ? -1 : order.compare(left.batch, left.row, right.batch, right.row);
      if (side == 0) {
        match();
      } else if (side < 0) {
        if (left.kept) {
          pair(left.batch, left.row, right.batch, -1);
        }
        left.row++;
      } else {
        if (right.kept) {
          pair(left.batch, -1, right.batch, right.row);
        }
        right.row++;
      }
    }
    flush(left.batch, right.batch);
    left.drain();
    right.drain();
  }

  private void match() throws KettleStepException, KettleValueException {
    int leftEnd = left.endOfGroup();
    int rightEnd = right.endOfGroup();
    if (leftEnd < left.batch.size() && rightEnd < right.batch.size()) {
      pairAll(left.batch, left.row, leftEnd, right.batch, right.row, rightEnd);
      left.row = leftEnd;
      right.row = rightEnd;
      return;
    }
    flush(left.batch, right.batch);
    // Kettle asks each side for its second row before it asks the left one for more.
    boolean rightIsSingle = rightEnd - right.row == 1;
    List<Batch> lefts = leftEnd - left.row == 1 ? left.startGroup(leftEnd) : null;
    List<Batch> rights = rightIsSingle ? right.startGroup(rightEnd) : null;
    lefts = lefts == null ? left.startGroup(leftEnd) : lefts;
    left.finishGroup(lefts);
    rights = rights == null ? right.startGroup(rightEnd) : rights;
    right.finishGroup(rights);
    Batch partners = Batch.concat(rights);
    for (int i = 0; i < lefts.size(); i++) {
      Batch part = lefts.set(i, partners);
      pairAll(part, 0, part.size(), partners, 0, partners.size());
      flush(part, partners);
    }
  }

  private void pairAll(Batch one, int from, int to, Batch two, int twoFrom, int twoTo)
      throws KettleStepException {
    for (int row = from; row < to && station.mayGoOn(); row++) {
      for (int partner = twoFrom; partner < twoTo; partner++) {
        pair(one, row, two, partner);
      }
    }
  }

  private void pair(Batch one, int row, Batch two, int partner) throws KettleStepException {
    leftRows[pairs] = row;
    rightRows[pairs] = partner;
    if (++pairs == leftRows.length) {
      flush(one, two);
    }
  }

  private void flush(Batch one, Batch two) throws KettleStepException {
    if (pairs > 0) {
      outlet.put(layout, one.take(leftRows, pairs).beside(two.take(rightRows, pairs)));
      pairs = 0;
    }
  }
}
