package flowopt.plugin.engine;

import flowopt.profile.run.Activity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * Finds a step that waits for its database while the time limit runs out, so that the parent does
 * not blame whichever step was last heard of. It looks only twice, and late.
 */
final class StallWatch {
  private static final double FIRST_LOOK = 0.5;
  private static final double SECOND_LOOK = 0.9;

  private final Run run;
  private final Thread thread = new Thread(this::watch, "flowopt stall watch");

  StallWatch(Run run) {
    this.run = run;
    thread.setDaemon(true);
    thread.start();
  }

  private void watch() {
    long patience = run.request.patienceNanos;
    try {
      TimeUnit.NANOSECONDS.sleep((long) (patience * FIRST_LOOK));
      Map<String, Long> before = linesOfStepsInDatabase();
      TimeUnit.NANOSECONDS.sleep((long) (patience * (SECOND_LOOK - FIRST_LOOK)));
      linesOfStepsInDatabase().entrySet().stream()
          .filter(before.entrySet()::contains)
          .findFirst()
          .ifPresent(step -> run.activity.accept(Activity.stalled(step.getKey())));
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
