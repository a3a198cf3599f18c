package flowopt.plugin.kitchen;

import flowopt.plugin.engine.SeenColumns;
import flowopt.plugin.runtime.Hook;
import flowopt.profile.run.BusyTime;
import flowopt.profile.run.HopRows;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.SeenColumn;
import flowopt.profile.run.StepRun;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;

/**
 * Sits between one copy of a step and its row sets, and times its work. It stays until the step has
 * written its first rows, which covers a sort's sorting, and from then on only pays short visits.
 */
final class Tap extends Hook {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Up to the second row, since steps compile, query and load their lookups on the first. */
  private final BusyTime setUp = newTime();

  private BusyTime time = setUp;
  private long spansOfSetUp;
  private long read;
  private long written;
  private boolean routes;
  private int hopsPerRow = 1;
  private List<SeenColumn> columns = Collections.emptyList();
  private boolean hasLeft;
  private volatile boolean away;

  /** All the thread's CPU time, if an operator has worked on it between the spans. */
  private long threadNanos;

  Tap(BaseStep step) {
    super(step);
  }

  static BusyTime newTime() {
    return new BusyTime(
        System::nanoTime,
        THREADS.isCurrentThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled()
            ? THREADS::getCurrentThreadCpuTime
            : System::nanoTime);
  }

  @Override
  public Object @Nullable [] getRow() throws KettleException {
    time.pause();
    Object[] row = super.getRow();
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
    Object[] row = super.getRowFrom(rowSet);
    resume();
    return row;
  }

  @Override
  public void putRow(RowMetaInterface meta, Object[] row) throws KettleStepException {
    beforeWriting(meta);
    super.putRow(meta, row);
    resumeAfter(++written);
  }

  @Override
  public void putRowTo(RowMetaInterface meta, Object[] row, RowSet rowSet)
      throws KettleStepException {
    routes = true;
    beforeWriting(meta);
    super.putRowTo(meta, row, rowSet);
    resumeAfter(++written);
  }

  @Override
  public void putError(
      RowMetaInterface meta,
      Object[] row,
      long errors,
      String texts,
      @Nullable String fields,
      String codes)
      throws KettleStepException {
    time.pause();
    super.putError(meta, row, errors, texts, fields, codes);
    resume();
  }

  private void beforeWriting(@Nullable RowMetaInterface meta) {
    time.pause();
    if (written == 0 && meta != null) {
      columns = SeenColumns.of(meta);
      hopsPerRow = routes || step.isDistributed() ? 1 : Math.max(1, step.getOutputRowSets().size());
    }
  }

  private void resumeAfter(long rows) {
    if (rows == 2 && time.equals(setUp)) {
      time = newTime();
      spansOfSetUp = spans();
    }
    resume();
  }

  private void resume() {
    if (hasLeft) {
      hasLeft = false;
      time.visit(spans() - spansOfSetUp);
    }
    if (written > 1 && time.hasEnough()) {
      hasLeft = true;
      detach();
      away = true;
    } else {
      time.resume();
    }
  }

  /** One follows each row that is read or written, and Kettle counts those anyway. */
  private long spans() {
    return step.getLinesRead() + step.getLinesWritten() / hopsPerRow + step.getLinesRejected();
  }

  @Override
  protected void wasPassedOver() {
    if (THREADS.isCurrentThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled()) {
      threadNanos = THREADS.getCurrentThreadCpuTime();
    }
  }

  /** The one method for another thread. */
  void comeBack() {
    if (away) {
      away = false;
      attach();
    }
  }

  String stepName() {
    return step.getStepname();
  }

  /** With its set-up. Call it once the step has finished. */
  long busyNanos() {
    if (threadNanos > 0) {
      return threadNanos;
    }
    if (time.equals(setUp)) {
      return setUp.wallNanos();
    }
    time.finish(spans() - spansOfSetUp);
    return setUp.wallNanos() + time.wallNanos();
  }

  /** Adds this copy's figures. Call it once the step has finished. */
  void addTo(RunResult result, HopRows rows) {
    String name = step.getStepname();
    HopRows.Output output = HopRows.Output.of(routes, step.isDistributed());
    rows.addStep(
        name, step.getLinesRead(), step.getLinesWritten(), step.getLinesRejected(), output);
    StepRun run = result.of(name);
    run.fixedNanos += threadNanos > 0 ? 0 : setUp.wallNanos();
    run.rowCpuNanos += threadNanos;
    run.rowWallNanos += threadNanos;
    if (threadNanos == 0 && !time.equals(setUp)) {
      time.finish(spans() - spansOfSetUp);
      run.rowCpuNanos += time.cpuNanos();
      run.rowWallNanos += time.wallNanos();
    }
    if (run.columns.isEmpty()) {
      run.columns.addAll(columns);
    }
  }
}
