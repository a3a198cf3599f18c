package flowopt.plugin.engine;

import flowopt.profile.run.Activity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * Finds a step that waits for its database while the time limit runs out, so that the parent does
 * not blame whichever step was last heard of.
 */
final class StallWatch {
  /** In one time limit. Each pauses every thread for a moment. */
  private static final int LOOKS = 20;

  private static final long SHORTEST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Run run;
  private final Thread thread = new Thread(this::watch, "flowopt stall watch");

  StallWatch(Run run) {
    this.run = run;
    thread.setDaemon(true);
    thread.start();
  }

  private void watch() {
    Map<String, Long> before = Collections.emptyMap();
    try {
      while (true) {
        TimeUnit.NANOSECONDS.sleep(Math.max(SHORTEST_NANOS, run.request.patienceNanos / LOOKS));
        Map<String, Long> now = linesOfStepsInDatabase();
        Optional<String> stalled =
            now.entrySet().stream()
                .filter(before.entrySet()::contains)
                .map(Map.Entry::getKey)
                .findFirst();
        if (!now.isEmpty() || !before.isEmpty()) {
          run.activity.accept(Activity.stalled(stalled.orElse("")));
        }
        before = now;
      }
    } catch (InterruptedException e) {
      // The run has ended.
    }
  }

  private Map<String, Long> linesOfStepsInDatabase() {
    List<String> threads = new ArrayList<>();
    Thread.getAllStackTraces()
        .forEach(
            (each, stack) -> {
              if (Arrays.stream(stack).anyMatch(StallWatch::isInDatabase)) {
                threads.add(each.getName());
              }
            });
    Map<String, Long> lines = new TreeMap<>();
    List<StepMetaDataCombi> copies = run.getSteps();
    for (StepMetaDataCombi copy : copies == null ? new ArrayList<StepMetaDataCombi>() : copies) {
      String starting = "init of " + copy.stepname + "." + copy.copy + " (";
      String working = run.threadName(copy);
      if (threads.stream().anyMatch(name -> name.equals(working) || name.startsWith(starting))) {
        long moved = copy.step.getLinesRead() + copy.step.getLinesInput();
        lines.merge(copy.stepname, moved, Long::sum);
      }
    }
    return lines;
  }

  private static boolean isInDatabase(StackTraceElement frame) {
    return frame.getClassName().equals(Database.class.getName());
  }

  void close() {
    thread.interrupt();
  }
}
