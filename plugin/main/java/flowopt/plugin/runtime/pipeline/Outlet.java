package flowopt.plugin.runtime.pipeline;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Channel;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.BaseStep;

/**
 * Where an operator puts its batches. It first gives every hop its rows and only then waits for
 * room, so it never waits where the stock step would not, and no split and rejoin newly hangs.
 */
public final class Outlet {
  /** Fewer rows go singly, and the next operator gathers them. */
  private static final int FEWEST_ROWS = 8;

  private final Station station;
  private final int fewestRows;

  Outlet(Station station, boolean eager) {
    this.station = station;
    fewestRows = eager ? 1 : FEWEST_ROWS;
  }

  /** As Kettle's putRow for each row. */
  public void put(RowMetaInterface layout, Batch batch) throws KettleStepException {
    BaseStep step = station.step();
    if (step.getLinesWritten() == 0 && batch.size() > 0) {
      // Shows the layout to the row sets, and to the hooks below.
      station.putByKettle(layout, batch.row(0), null);
      putRest(layout, batch.slice(1, batch.size()));
    } else {
      putRest(layout, batch);
    }
  }

  private void putRest(RowMetaInterface layout, Batch batch) throws KettleStepException {
    BaseStep step = station.step();
    List<RowSet> targets = step.getOutputRowSets();
    boolean whole = !station.writesSingly() && (targets.size() < 2 || mayShare(layout));
    for (RowSet target : targets) {
      whole &= takes(target, batch.size());
    }
    if (!whole) {
      for (int row = 0; row < batch.size() && !step.isStopped(); row++) {
        station.putByKettle(layout, batch.row(row), null);
      }
    } else if (targets.isEmpty()) {
      step.setLinesWritten(step.getLinesWritten() + batch.size());
    } else if (station.mayGoOn()) {
      Batch shared = targets.size() > 1 ? batch.byColumn() : batch;
      for (RowSet target : targets) {
        if (target.getRowMeta() == null) {
          target.setRowMeta(layout.clone());
        }
        add(target, shared);
      }
      awaitRoom(targets);
    }
  }

  private boolean mayShare(RowMetaInterface layout) {
    for (ValueMetaInterface field : layout.getValueMetaList()) {
      if (field.requiresRealClone()) {
        return false;
      }
    }
    return !station.step().isDistributed();
  }

  /** As Kettle's putRowTo for each row. The rows of a missing target are dropped. */
  public void route(
      RowMetaInterface layout,
      Batch batch,
      boolean[] toFirst,
      @Nullable RowSet first,
      @Nullable RowSet second)
      throws KettleStepException {
    if (first != null && first.equals(second)) {
      boolean[] all = new boolean[batch.size()];
      route(layout, batch, all, null, second);
      return;
    }
    RowSet firstSingly = addAll(layout, batch, toFirst, true, first);
    RowSet secondSingly = addAll(layout, batch, toFirst, false, second);
    if (firstSingly != null || secondSingly != null) {
      for (int row = 0; row < batch.size() && !station.step().isStopped(); row++) {
        RowSet target = toFirst[row] ? firstSingly : secondSingly;
        if (target != null) {
          station.putByKettle(layout, batch.row(row), target);
        }
      }
    }
    awaitRoom(station.step().getOutputRowSets());
  }

  /** Returns the target if it must get its rows singly. */
  private @Nullable RowSet addAll(
      RowMetaInterface layout,
      Batch batch,
      boolean[] marks,
      boolean mark,
      @Nullable RowSet target) {
    if (target == null) {
      return null;
    }
    int[] rows = rowsWith(marks, mark);
    if (station.writesSingly() || !takes(target, rows.length)) {
      return target;
    }
    if (target.getRowMeta() == null) {
      target.setRowMeta(layout);
    }
    add(target, rows.length == batch.size() ? batch : batch.take(rows, rows.length));
    return null;
  }

  public static int[] rowsWith(boolean[] marks, boolean mark) {
    int[] rows = new int[marks.length];
    int count = 0;
    for (int row = 0; row < marks.length; row++) {
      rows[count] = row;
      count += marks[row] == mark ? 1 : 0;
    }
    return Arrays.copyOf(rows, count);
  }

  private boolean takes(RowSet target, int rows) {
    return rows >= fewestRows && Channels.of(target) != null;
  }

  private void add(RowSet target, Batch batch) {
    if (Objects.requireNonNull(Channels.of(target)).addBatch(batch)) {
      station.step().setLinesWritten(station.step().getLinesWritten() + batch.size());
    }
  }

  private void awaitRoom(List<RowSet> targets) throws KettleStepException {
    try {
      for (RowSet target : targets) {
        Channel channel = Channels.of(target);
        while (channel != null && channel.isOverfull() && !station.step().isStopped()) {
          channel.awaitRoom();
        }
      }
    } catch (InterruptedException e) {
      throw new KettleStepException(e);
    }
  }
}
