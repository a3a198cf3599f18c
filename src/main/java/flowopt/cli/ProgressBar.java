package flowopt.cli;

import flowopt.profile.sample.Progress;
import java.io.Console;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One line that redraws itself on a terminal. A log gets a line for each quarter done. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int CELLS = 24;

  private static final int LOG_LINES = 4;

  /** A line that wraps cannot be redrawn. */
  private static final int WIDTH = 79;

  /** So many seconds pass before work that is often quick is shown, and between its lines. */
  private static final int QUIET_ON_TERMINAL = 1;

  private static final int QUIET_IN_LOG = 10;

  private final PrintWriter err;
  private final boolean terminal;
  private String task = "";
  private double done;
  private String shown = "";
  private @Nullable Timer timer;
  private long silentUntil = System.nanoTime();
  private int secondsBetweenTasks;
  private boolean stopped;

  ProgressBar(PrintWriter err) {
    this(err, isTerminal(System.console()));
  }

  ProgressBar(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  /**
   * For a command that plans whenever no other task is under way. The planner cannot tell how far
   * it is, so the bar counts its seconds.
   */
  static ProgressBar planning(PrintWriter err) {
    ProgressBar bar = new ProgressBar(err);
    long second = TimeUnit.SECONDS.toMillis(1);
    bar.timer = new Timer("flowopt progress", true);
    bar.timer.scheduleAtFixedRate(
        new TimerTask() {
          @Override
          public void run() {
            bar.tick();
          }
        },
        second,
        second);
    return bar;
  }

  /** Shows nothing of a task that is over quickly. */
  ProgressBar afterAWhile() {
    silentUntil += TimeUnit.SECONDS.toNanos(quietSeconds());
    return this;
  }

  private int quietSeconds() {
    return terminal ? QUIET_ON_TERMINAL : QUIET_IN_LOG;
  }

  synchronized void tick() {
    secondsBetweenTasks = task.isEmpty() || done >= 1 ? secondsBetweenTasks + 1 : 0;
    if (!stopped && secondsBetweenTasks > 0 && secondsBetweenTasks % quietSeconds() == 0) {
      String line = "Planning, " + secondsBetweenTasks + " s so far";
      log(line);
      show(line);
    }
  }

  /** From Java 22 a redirected process has a console too, and a method that tells them apart. */
  private static boolean isTerminal(@Nullable Console console) {
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  @Override
  public synchronized void report(String newTask, double newDone, String step) {
    if (System.nanoTime() - silentUntil < 0) {
      return;
    }
    secondsBetweenTasks = 0;
    double before = newTask.equals(task) ? done : 0;
    // A task may have to repeat a run, and a bar that falls back looks like a fault.
    done = Math.max(before, newDone);
    task = newTask;
    StringBuilder bar = new StringBuilder();
    for (int cell = 1; cell <= CELLS; cell++) {
      bar.append(cell <= done * CELLS ? '#' : '-');
    }
    String line =
        String.format(Locale.ROOT, "%s [%s] %3d%% %s", task, bar, (int) (done * 100), step);
    line = line.replaceAll("\\p{Cntrl}", " ").trim();
    if ((int) (done * LOG_LINES) > (int) (before * LOG_LINES)) {
      log(line);
    }
    show(newDone >= 1 ? "" : line);
  }

  /** Clears the line, so that a result or an error starts on a clean one. */
  synchronized void stop() {
    stopped = true;
    if (timer != null) {
      timer.cancel();
    }
    show("");
  }

  @Override
  public void close() {
    stop();
  }

  private void log(String line) {
    if (!terminal) {
      err.println(line);
      err.flush();
    }
  }

  private void show(String line) {
    if (terminal && !line.equals(shown)) {
      err.print(String.format(Locale.ROOT, "\r%-" + WIDTH + "." + WIDTH + "s\r", line));
      err.flush();
      shown = line;
    }
  }
}
