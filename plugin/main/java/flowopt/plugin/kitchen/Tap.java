package flowopt.plugin.kitchen;

import flowopt.plugin.engine.SeenColumns;
import flowopt.profile.run.BusyTime;
import flowopt.profile.run.SeenColumn;
import flowopt.profile.run.StepRun;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.RowHandler;
import org.pentaho.di.trans.step.StepErrorMeta;

/** Sits between one copy of a step and its row sets, counts its rows and times its work. */
final class Tap implements RowHandler {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final BaseStep step;
  private final RowHandler real;

  /** Up to the second row, since steps compile, query and load their lookups on the first. */
  private final BusyTime setUp = newTime();

  private BusyTime time = setUp;
  private long read;
  private long written;
  private long rejected;
  private Outlet[] outlets = new Outlet[0];
  private List<SeenColumn> columns = Collections.emptyList();

  private static final class Outlet {
    final RowSet rowSet;
    long rows;

    Outlet(RowSet rowSet) {
      this.rowSet = rowSet;
    }
  }

  Tap(BaseStep step) {
    this.step = step;
    this.real = step.getRowHandler();
  }

  private static BusyTime newTime() {
    return new BusyTime(
        System::nanoTime,
        THREADS.isCurrentThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled()
            ? THREADS::getCurrentThreadCpuTime
            : System::nanoTime);
  }

  @Override
  public Object @Nullable [] getRow() throws KettleException {
    time.pause();
    Object[] row = real.getRow();
    if (row == null) {
      time.resumeTimed();
    } else {
      resumeAfter(++read);
    }
    return row;
  }

  @Override
  public Object @Nullable [] getRowFrom(RowSet rowSet) throws KettleStepException {
    time.pause();
    Object[] row = real.getRowFrom(rowSet);
    time.resume();
    return row;
  }

  @Override
  public void putRow(@Nullable RowMetaInterface meta, Object[] row) throws KettleStepException {
    beforeWriting(meta);
    real.putRow(meta, row);
    resumeAfter(++written);
  }

  @Override
  public void putRowTo(@Nullable RowMetaInterface meta, Object[] row, RowSet rowSet)
      throws KettleStepException {
    beforeWriting(meta);
    real.putRowTo(meta, row, rowSet);
    outletOf(rowSet).rows++;
    resumeAfter(++written);
  }

  @Override
  public void putError(
      RowMetaInterface meta, Object[] row, long errors, String texts, String fields, String codes)
      throws KettleStepException {
    time.pause();
    real.putError(meta, row, errors, texts, fields, codes);
    rejected++;
    time.resume();
  }

  private void beforeWriting(@Nullable RowMetaInterface meta) {
    time.pause();
    if (written == 0 && meta != null) {
      columns = SeenColumns.of(meta);
    }
  }

  private void resumeAfter(long rows) {
    if (rows == 2 && time.equals(setUp)) {
      time = newTime();
    }
    time.resume();
  }

  /** Row sets are compared by identity: their own order ignores the step that they lead to. */
  @SuppressWarnings("ReferenceEquality")
  private Outlet outletOf(RowSet rowSet) {
    for (Outlet outlet : outlets) {
      if (outlet.rowSet == rowSet) {
        return outlet;
      }
    }
    Outlet[] more = Arrays.copyOf(outlets, outlets.length + 1);
    Outlet added = new Outlet(rowSet);
    more[more.length - 1] = added;
    outlets = more;
    return added;
  }

  String stepName() {
    return step.getStepname();
  }

  /** Adds this copy's figures. Call it once the step has finished. */
  void addTo(StepRun run) {
    // A mapping hands its row sets to steps of its own, whose rows only Kettle counts.
    run.rowsWritten += written > 0 ? written : step.getLinesWritten();
    for (Outlet outlet : outlets) {
      run.rowsTo.merge(outlet.rowSet.getDestinationStepName(), outlet.rows, Long::sum);
    }
    StepErrorMeta handling = step.getStepMeta().getStepErrorMeta();
    if (rejected > 0 && handling != null && handling.getTargetStep() != null) {
      run.rowsTo.merge(handling.getTargetStep().getName(), rejected, Long::sum);
    }
    run.fixedNanos += setUp.wallNanos();
    if (!time.equals(setUp)) {
      run.rowCpuNanos += time.cpuNanos();
      run.rowWallNanos += time.wallNanos();
    }
    if (run.columns.isEmpty()) {
      run.columns.addAll(columns);
    }
  }
}
