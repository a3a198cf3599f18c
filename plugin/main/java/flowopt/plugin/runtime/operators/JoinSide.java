package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.pipeline.Inlet;
import flowopt.plugin.runtime.values.RowOrder;
import java.util.ArrayList;
import java.util.List;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;

/** One input of a Merge join, and the row at which it stands. */
final class JoinSide {
  final RowMetaInterface layout;
  final int[] keys;

  /** Whether a row that finds no partner is passed on. */
  final boolean kept;

  /** The last batch stays after the end, to give nulls. */
  Batch batch = new Batch(new Column[0], 0);

  int row;

  private final Inlet inlet;
  private final RowOrder order;
  private boolean ended;

  JoinSide(Inlet inlet, RowMetaInterface layout, String[] keyNames, boolean kept) throws Refusal {
    this.inlet = inlet;
    this.layout = layout;
    this.kept = kept;
    keys = new int[keyNames.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = layout.indexOfValue(keyNames[i]);
      if (keys[i] < 0) {
        throw new Refusal("a key is missing");
      }
    }
    order = new RowOrder(layout, keys);
  }

  void load(Batch rows) {
    batch = rows.byColumn();
    row = 0;
  }

  boolean needsRows() {
    return row == batch.size() && !ended;
  }

  /** Waits for the next batch if it must. */
  boolean hasRow() throws KettleStepException {
    if (needsRows()) {
      Batch next = inlet.take();
      ended = next == null;
      if (next != null) {
        load(next);
      }
    }
    return row < batch.size();
  }

  /** Where in this batch the rows end that have the keys of the row at hand. */
  int endOfGroup() throws KettleValueException {
    return endOfGroup(batch, row, row + 1);
  }

  private int endOfGroup(Batch first, int firstRow, int from) throws KettleValueException {
    int end = from;
    while (end < batch.size() && order.compare(first, firstRow, batch, end) == 0) {
      end++;
    }
    return end;
  }

  /** Takes the group up to here, and waits for one more row. */
  List<Batch> startGroup(int end) throws KettleStepException {
    List<Batch> parts = new ArrayList<>();
    parts.add(batch.slice(row, end));
    row = end;
    hasRow();
    return parts;
  }

  void finishGroup(List<Batch> parts) throws KettleStepException, KettleValueException {
    while (hasRow()) {
      int end = endOfGroup(parts.get(0), 0, row);
      if (end == row) {
        return;
      }
      parts.add(batch.slice(row, end).compact());
      row = end;
    }
  }

  void drain() throws KettleStepException {
    do {
      row = batch.size();
    } while (hasRow());
  }
}
