package flowopt.cli;

import flowopt.profile.sample.Progress;
import java.io.Console;
import java.io.PrintWriter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One line that redraws itself on a terminal. A log gets a line for each quarter done. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int CELLS = 24;

  private static final int LOG_LINES = 4;

  /** A line that wraps cannot be redrawn. */
  private static final int WIDTH = 79;

  private final PrintWriter err;
  private final boolean terminal;
  private String task = "";
  private double done;
  private String shown = "";

  ProgressBar(PrintWriter err) {
    this(err, isTerminal(System.console()));
  }

  ProgressBar(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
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
  public void report(String newTask, double newDone, String step) {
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
    if (!terminal && (int) (done * LOG_LINES) > (int) (before * LOG_LINES)) {
      err.println(line);
      err.flush();
    }
    show(newDone >= 1 ? "" : line);
  }

  /** Clears the line, so that a result or an error starts on a clean one. */
  @Override
  public void close() {
    show("");
  }

  private void show(String line) {
    if (terminal && !line.equals(shown)) {
      err.print(String.format(Locale.ROOT, "\r%-" + WIDTH + "." + WIDTH + "s\r", line));
      err.flush();
      shown = line;
    }
  }
}
