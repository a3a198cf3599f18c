package flowopt.plugin.spoon;

import flowopt.testing.Robot;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.swt.widgets.Button;
import org.pentaho.di.ui.spoon.Spoon;

/** The part of {@link DialogBenchmark} that runs in Spoon. Times are in milliseconds. */
public final class DialogTimer {
  private static final int EDITS = 11;
  private static final int PULSE_MILLIS = 10;

  /** Time for Spoon to finish painting. */
  private static final long IDLE_MILLIS = 1_500;

  private final Spoon spoon;
  private final Robot robot;
  private volatile long lastPulse;
  private volatile long longestPause;

  private DialogTimer(Spoon spoon) {
    this.spoon = spoon;
    robot = new Robot(spoon.getDisplay(), Duration.ofSeconds(30));
  }

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    SpoonScript.run(
        folder,
        spoon -> Files.writeString(folder.resolve("figures.txt"), new DialogTimer(spoon).time()));
  }

  private String time() throws InterruptedException {
    robot.await("the flow", () -> spoon.getActiveTransGraph() != null);
    long heapBefore = idleHeap();
    long first = millis(this::open);
    long heap = idleHeap() - heapBefore;
    robot.click("dialog.close");
    lastPulse = System.nanoTime();
    robot.act(this::pulse);
    long again = millis(this::open);

    List<String> steps = robot.column("costs", 0);
    List<Long> edits = new ArrayList<>();
    for (int i = 0; i < EDITS; i++) {
      robot.select("costs", steps.get(i * 37 % steps.size()));
      robot.type("whatIf.cost", "5");
      edits.add(millis(this::suppose));
    }
    Collections.sort(edits);
    long pause = longestPause;

    robot.click("whatIf.reset");
    awaitPlan();
    robot.tab(3);
    robot.click("apply.checkFirst");
    long apply = millis(this::apply);
    return "%,d | %,d | %,d | %,d | %,d | %,d | %.1f"
        .formatted(
            first, again, edits.get(EDITS / 2), edits.get(EDITS - 1), apply, pause, heap / 1e6);
  }

  private void open() {
    robot.pick(robot.ask(() -> spoon.getShell().getMenuBar()), "Action", "Optimize transformation");
    awaitPlan();
  }

  private void suppose() {
    robot.click("whatIf.set");
    awaitPlan();
  }

  private void awaitPlan() {
    robot.usable("dialog.export", Button.class);
  }

  private void apply() {
    robot.click("apply.inPlace");
    robot.awaitClosed();
  }

  /** A late pulse shows how long the UI thread was busy. */
  private void pulse() {
    long now = System.nanoTime();
    longestPause = Math.max(longestPause, (now - lastPulse) / 1_000_000 - PULSE_MILLIS);
    lastPulse = now;
    spoon.getDisplay().timerExec(PULSE_MILLIS, this::pulse);
  }

  private static long millis(Runnable action) {
    long start = System.nanoTime();
    action.run();
    return (System.nanoTime() - start) / 1_000_000;
  }

  private static long idleHeap() throws InterruptedException {
    Thread.sleep(IDLE_MILLIS);
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
