package flowopt.ui.dialog;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.job.JobProfile;
import flowopt.job.JobTree;
import flowopt.job.log.JobLog;
import flowopt.profile.night.Night;
import flowopt.report.job.JobPage;
import flowopt.report.job.ProfileText;
import flowopt.report.job.TreeText;
import flowopt.ui.Messages;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.FileChoice;
import flowopt.ui.widgets.Palette;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;

/** Shows where the time of a job went, as {@code flowopt profile} does. It runs nothing. */
public final class JobDialog {
  private static final int WIDTH = 1180;
  private static final int HEIGHT = 680;
  private static final int MARGIN = 10;

  private final JobTree tree;
  private final Shell shell;
  private final Label headline;
  private final Label basis;
  private final JobTable table;
  private final StyledText notes;
  private final Label message;
  private final Button export;
  private Optional<JobProfile> shown = Optional.empty();
  private Optional<Path> chosen = Optional.empty();

  /** The nights are the oldest first, and may be none. */
  public JobDialog(Shell parent, JobTree tree, List<Night> nights) {
    this.tree = tree;
    shell = new Shell(parent, SWT.DIALOG_TRIM | SWT.RESIZE | SWT.MAX | SWT.APPLICATION_MODAL);
    shell.setText(Messages.get("job.title", tree.name()));
    shell.setImage(parent.getImage());
    GridLayout layout = new GridLayout();
    layout.marginWidth = MARGIN;
    layout.marginHeight = MARGIN;
    shell.setLayout(layout);
    Palette palette = new Palette(shell);
    headline = Controls.note(shell, "job.headline");
    headline.setFont(palette.headline);
    basis = Controls.note(shell, "job.basis");
    SashForm split = Controls.split(shell, SWT.VERTICAL);
    table = new JobTable(split, palette, this::choose);
    notes = Controls.prose(split, "job.notes");
    split.setWeights(new int[] {3, 1});
    Composite bottom = Controls.row(shell, 4);
    message = Controls.note(bottom, "job.message");
    Controls.button(bottom, "job.readLog", () -> attempt(this::readLog));
    export = Controls.button(bottom, "dialog.export", () -> attempt(this::export));
    Controls.button(bottom, "dialog.close", shell::close);
    Rectangle screen = parent.getMonitor().getClientArea();
    int width = Math.min(WIDTH, screen.width);
    int height = Math.min(HEIGHT, screen.height);
    shell.setBounds(
        screen.x + (screen.width - width) / 2,
        screen.y + (screen.height - height) / 2,
        width,
        height);
    if (nights.isEmpty()) {
      showWithoutRuns();
    } else {
      show(new JobProfile(tree, nights, Optional.empty()));
    }
  }

  /** Returns when the dialog has closed, with the file that the user wants opened, if any. */
  public Optional<Path> run() {
    Display display = shell.getDisplay();
    shell.open();
    while (!shell.isDisposed()) {
      if (!display.readAndDispatch()) {
        display.sleep();
      }
    }
    return chosen;
  }

  private void showWithoutRuns() {
    Night none = Night.of(tree.name(), LocalDateTime.now(ZoneId.systemDefault()));
    table.show(new JobProfile(tree, Collections.singletonList(none), Optional.empty()));
    Controls.setProse(notes, TreeText.gaps(tree));
    export.setEnabled(false);
  }

  private void show(JobProfile profile) {
    shown = Optional.of(profile);
    ProfileText text = new ProfileText(profile);
    List<String> answer = text.headline();
    Controls.setNote(headline, answer.get(0));
    Controls.setNote(basis, String.join("\n", answer.subList(1, answer.size())));
    table.show(profile);
    List<String> lines = new ArrayList<>(text.growth());
    lines.addAll(text.notes());
    Controls.setProse(notes, lines);
    export.setEnabled(true);
  }

  private void choose(Path file) {
    chosen = Optional.of(file);
    shell.close();
  }

  private void readLog() {
    FileChoice.log(shell, tree.job().source())
        .ifPresent(log -> show(new JobProfile(tree, JobLog.read(tree, log), Optional.of(log))));
  }

  private void export() {
    FileChoice.report(shell, tree.job().source())
        .ifPresent(page -> UserFiles.write(page, JobPage.of(shown.get())));
  }

  private void attempt(Runnable action) {
    try {
      action.run();
      Controls.setNote(message, Messages.get("job.message"));
    } catch (BadInputException e) {
      Controls.setNote(message, String.valueOf(e.getMessage()));
    }
  }
}
