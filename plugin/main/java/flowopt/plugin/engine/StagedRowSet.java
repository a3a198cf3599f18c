package flowopt.plugin.engine;

import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.QueueRowSet;
import org.pentaho.di.core.row.RowMetaInterface;

/** A row set with room for a whole sample, which never waits and tells meters what passes. */
final class StagedRowSet extends QueueRowSet {
  /** It locks as Kettle's own does, so that a hop keeps its price. */
  private final Queue<Object[]> rows = new LinkedBlockingQueue<>();

  private long rowsPut;
  private @Nullable StepMeter writer;
  private @Nullable StepMeter mainReader;

  void writtenBy(StepMeter meter) {
    writer = meter;
  }

  void readAsMainInputBy(StepMeter meter) {
    mainReader = meter;
    meter.hasMainInput();
  }

  long mainRowsLeft() {
    return mainReader == null ? 0 : rows.size();
  }

  long rowsPut() {
    return rowsPut;
  }

  @Override
  public boolean putRow(RowMetaInterface columns, Object[] row) {
    setRowMeta(columns);
    rowsPut++;
    return rows.add(row);
  }

  @Override
  public boolean putRowWait(RowMetaInterface columns, Object[] row, long time, TimeUnit unit) {
    return putRow(columns, row);
  }

  /** The other ways to get a row end here. */
  @Override
  public Object @Nullable [] getRow() {
    Object[] row = rows.poll();
    if (row != null && mainReader != null) {
      mainReader.row();
    }
    return row;
  }

  @Override
  public void setDone() {
    if (writer != null && !isDone()) {
      writer.outputDone();
    }
    super.setDone();
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public void clear() {
    rows.clear();
    super.clear();
  }
}
