package flowopt.plugin.engine;

import flowopt.plugin.runtime.pipeline.Inlet;
import flowopt.plugin.runtime.pipeline.Outlet;
import flowopt.profile.run.Activity;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * Tells a deadlock from a slow step, so that a hang is reported in a second and not at the time
 * limit. In a deadlock no row moves, and every step that still runs is waiting on a row set.
 */
final class Watchdog {
  static final long PERIOD_MILLIS = 50;

  /** Counted in looks, not time, so that a pause of the whole JVM counts once. */
  private static final int LOOKS_TO_CONVICT = 20;

  private static final Set<String> ROW_SET_CALLS =
      new HashSet<>(
          Arrays.asList(
              "handleGetRow",
              "handleGetRowFrom",
              "handlePutRow",
              "handlePutRowTo",
              "handlePutError"));

  private final Run run;
  private long lastMoves = -1;
  private int stuckLooks;

  Watchdog(Run run) {
    this.run = run;
  }

  /** Reports a step that is at work, and returns the step to blame once the run is deadlocked. */
  Optional<String> look(Consumer<Activity> activity) {
    List<StepMetaDataCombi> running =
        run.getSteps().stream().filter(copy -> copy.step.isRunning()).collect(Collectors.toList());
    if (running.isEmpty()) {
      return Optional.empty();
    }
    long moves =
        run.getSteps().stream()
            .mapToLong(copy -> copy.step.getLinesRead() + copy.step.getLinesWritten())
            .sum();
    boolean moved = moves != lastMoves;
    lastMoves = moves;
    // Stack traces pause every thread, so a run that moves is spared them.
    Optional<String> busy = moved ? Optional.of(bottleneck(running)) : busyStep(running);
    if (busy.isPresent()) {
      stuckLooks = 0;
      activity.accept(new Activity(busy.get(), 1 - (double) running.size() / run.nrSteps()));
      return Optional.empty();
    }
    return ++stuckLooks < LOOKS_TO_CONVICT ? Optional.empty() : Optional.of(rejoining(running));
  }

  private Optional<String> busyStep(List<StepMetaDataCombi> running) {
    Set<String> busyThreads = new HashSet<>();
    for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
      if (Arrays.stream(thread.getValue()).noneMatch(Watchdog::isRowSetCall)) {
        busyThreads.add(thread.getKey().getName());
      }
    }
    return running.stream()
        .filter(copy -> busyThreads.contains(run.threadName(copy)))
        .map(copy -> copy.stepname)
        .findFirst();
  }

  private static boolean isRowSetCall(StackTraceElement frame) {
    String owner = frame.getClassName();
    return owner.equals(Inlet.class.getName())
        || owner.equals(Outlet.class.getName())
        || (owner.equals(BaseStep.class.getName())
            && ROW_SET_CALLS.contains(frame.getMethodName()));
  }

  /** Rows pile up before the slowest step, and not behind it. */
  private static String bottleneck(List<StepMetaDataCombi> running) {
    return running.stream()
        .max(
            Comparator.comparingInt(
                copy -> copy.step.rowsetInputSize() - copy.step.rowsetOutputSize()))
        .get()
        .stepname;
  }

  /** The step that waits on one input while another is full, if there is one. */
  private static String rejoining(List<StepMetaDataCombi> running) {
    return running.stream()
        .filter(copy -> copy.step.rowsetInputSize() > 0)
        .filter(copy -> copy.step.getInputRowSets().stream().anyMatch(Watchdog::isAwaited))
        .findFirst()
        .orElse(running.get(0))
        .stepname;
  }

  private static boolean isAwaited(RowSet input) {
    return input.size() == 0 && !input.isDone();
  }
}
