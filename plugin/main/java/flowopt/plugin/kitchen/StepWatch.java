package flowopt.plugin.kitchen;

import flowopt.plugin.engine.SeenColumns;
import flowopt.profile.run.BusyTime;
import flowopt.profile.run.BusyTime.Doing;
import flowopt.profile.run.HopRows;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.errorhandling.StreamInterface;

/**
 * Looks at one copy of a step from outside: at its thread, its counters and its row sets. No code
 * of flowopt runs for a row. Even an idle RowHandler would keep the JIT from inlining Kettle's own.
 */
final class StepWatch extends StepAdapter {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** A step that handles rows faster than this does not sleep for each. */
  private static final long SLOW_ROW_NANOS = 250_000;

  /** Kettle lets a step nap when a row set is within a hundredth of empty or full. */
  private static final int NAP_MARGIN = 50;

  private final BaseStep step;
  private final List<RowSet> outputs;
  private final boolean readsAside;
  private final int capacity;
  private final BusyTime time;
  private @Nullable Thread thread;
  private long lastVisit = System.nanoTime();
  private long lastRows;
  private boolean ended;

  /** Call before the step's thread starts. */
  StepWatch(BaseStep step) {
    this.step = step;
    outputs = new ArrayList<>(step.getOutputRowSets());
    readsAside =
        namesAny(step.getStepMeta().getStepMetaInterface().getStepIOMeta().getInfoStreams());
    capacity = step.getTransMeta().getSizeRowset();
    time = new BusyTime(lastVisit);
    step.addStepListener(this);
  }

  /** Also loads the classes of the clocks, which takes a cold JVM a while. */
  static long cpuNanos(Thread thread) {
    return THREADS.isThreadCpuTimeSupported() ? THREADS.getThreadCpuTime(thread.getId()) : 0;
  }

  private static boolean namesAny(List<StreamInterface> streams) {
    return streams.stream().anyMatch(stream -> stream.getStepMeta() != null);
  }

  String stepName() {
    return step.getStepname();
  }

  synchronized boolean lacksThread() {
    return thread == null && !ended;
  }

  /** Takes the first of these threads that has the name which Kettle gives this step's. */
  synchronized void claim(List<Thread> threads) {
    String name = step.getTrans().getName() + " - " + stepName();
    if (thread == null && !ended) {
      thread = threads.stream().filter(any -> any.getName().equals(name)).findFirst().orElse(null);
    }
    threads.remove(thread);
  }

  synchronized void visit() {
    if (thread != null && !ended) {
      long now = System.nanoTime();
      long rows = rows();
      boolean slow = (rows - lastRows) * SLOW_ROW_NANOS < now - lastVisit;
      time.visit(now, cpuNanos(thread), rows, isSettingUp(), doing(thread, slow));
      lastVisit = now;
      lastRows = rows;
    }
  }

  /** None of this stops the JVM, as a stack trace would. */
  private Doing doing(Thread own, boolean slow) {
    if (own.getState() == Thread.State.RUNNABLE) {
      ThreadInfo info = THREADS.getThreadInfo(own.getId());
      return info != null && info.isInNative() ? Doing.WAITING_OUTSIDE : Doing.WORKING;
    }
    return slow && couldGoOn() ? Doing.WAITING_OUTSIDE : Doing.WAITING_FOR_STEPS;
  }

  /** Whether no other step holds it up. */
  private boolean couldGoOn() {
    int margin = capacity / NAP_MARGIN;
    for (RowSet input : step.getInputRowSets()) {
      if (!input.isDone() && input.size() <= margin) {
        return false;
      }
    }
    for (RowSet output : step.getOutputRowSets()) {
      if (output.size() >= capacity - margin) {
        return false;
      }
    }
    return !step.getStepID().matches("BlockUntilStepsFinish|Mapping|SimpleMapping|MappingInput");
  }

  private long rows() {
    return Math.max(step.getLinesRead(), step.getLinesWritten());
  }

  /** Steps compile, query and load their lookups on the first row. */
  private boolean isSettingUp() {
    return (readsAside ? step.getLinesWritten() : rows()) < 2;
  }

  @Override
  public synchronized void stepFinished(Trans trans, StepMeta meta, StepInterface finished) {
    if (!ended) {
      thread = Thread.currentThread();
      end();
    }
  }

  /** The run ends within the last step's call to its listeners, before this one's turn. */
  private void end() {
    if (!ended) {
      ended = true;
      time.finish(System.nanoTime(), thread == null ? 0 : cpuNanos(thread), rows(), isSettingUp());
    }
  }

  /** With its set-up. Call it once the step has finished. */
  synchronized long busyNanos() {
    end();
    return time.setUpNanos() + time.wallNanos();
  }

  /** Adds this copy's figures. Call it once the step has finished. */
  synchronized void addTo(RunResult result, HopRows rows) {
    end();
    boolean routes =
        namesAny(step.getStepMeta().getStepMetaInterface().getStepIOMeta().getTargetStreams());
    HopRows.Output output = HopRows.Output.of(routes, step.isDistributed());
    rows.addStep(
        stepName(), step.getLinesRead(), step.getLinesWritten(), step.getLinesRejected(), output);
    StepRun run = result.of(stepName());
    run.fixedNanos += time.setUpNanos();
    run.rowCpuNanos += time.cpuNanos();
    run.rowWallNanos += time.wallNanos();
    for (RowSet rowSet : outputs) {
      RowMetaInterface columns = rowSet.getRowMeta();
      if (columns != null && run.columns.isEmpty()) {
        run.columns.addAll(SeenColumns.of(columns));
      }
    }
  }
}
