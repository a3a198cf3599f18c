package flowopt.plugin.kitchen;

import flowopt.testing.Robot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Text;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.ui.core.widget.TextVar;
import org.pentaho.di.ui.spoon.Spoon;

/** Edits the job entry in real Spoon, and saves the job for {@link OptimizeEntryDialogTest}. */
public record EntryDriver(Spoon spoon, Robot robot, List<String> seen) {
  public static void main(String[] args) throws Exception {
    Path job = Path.of(args[0]);
    Thread ui = Thread.currentThread();
    CompletableFuture.runAsync(() -> drive(job, ui))
        .whenComplete(
            (done, failure) -> {
              System.out.println(failure);
              System.exit(failure == null ? 0 : 1);
            });
    Spoon.main(new String[] {"-file=" + job});
  }

  private static void drive(Path job, Thread ui) {
    try {
      while (Display.findDisplay(ui) == null) {
        Thread.sleep(100);
      }
      Robot robot = new Robot(Display.findDisplay(ui), Duration.ofSeconds(90));
      robot.await("Spoon", () -> Spoon.getInstance() != null);
      EntryDriver driver = new EntryDriver(Spoon.getInstance(), robot, new ArrayList<>());
      driver.edit();
      Files.write(job.resolveSibling("seen.txt"), driver.seen);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private void edit() throws Exception {
    robot.await("the job", () -> spoon.getActiveJob() != null);
    JobMeta job = robot.ask(spoon::getActiveJob);

    open(job);
    TextVar flow = robot.usable("transformation", TextVar.class);
    seen.add("opens with " + robot.ask(flow::getText));
    TextVar file = robot.usable("costs_file", TextVar.class);
    seen.add("file can be typed: " + robot.ask(() -> file.getTextWidget().isEnabled()));
    type("report", "cancelled.html");
    close("System.Button.Cancel");
    seen.add("changed by Cancel: " + robot.ask(job::hasChanged));

    open(job);
    Text name = robot.usable("name", Text.class);
    robot.act(() -> name.setText("Speed up"));
    choose("costs", "log");
    type("costs_file", "${LOGS}/R&D.log");
    choose("optimizer", "${HOW}");
    choose("check", "N");
    type("result", "${OUT}/fast.ktr");
    close("System.Button.OK");
    seen.add("changed by OK: " + robot.ask(job::hasChanged));
    robot.pick(robot.ask(() -> spoon.getShell().getMenuBar()), "File", "Save\t");
    robot.await("the save", () -> !job.hasChanged());
  }

  private void open(JobMeta job) {
    spoon.getDisplay().asyncExec(() -> spoon.editJobEntry(job, job.findJobEntry("Optimize")));
  }

  private void close(String button) {
    robot.click(button);
    robot.await("the dialog to close", () -> robot.named(button).findAny().isEmpty());
  }

  private void type(String tag, String text) {
    TextVar field = robot.usable(tag, TextVar.class);
    robot.act(() -> field.setText(text));
  }

  private void choose(String tag, String text) {
    CCombo field = robot.usable(tag, CCombo.class);
    robot.act(() -> field.setText(text));
  }
}
