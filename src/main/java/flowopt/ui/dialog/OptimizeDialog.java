package flowopt.ui.dialog;

import static java.util.Collections.emptyList;

import flowopt.advice.Advice;
import flowopt.report.AdviceText;
import flowopt.report.diagram.Ink;
import flowopt.ui.Host;
import flowopt.ui.Messages;
import flowopt.ui.session.Picture;
import flowopt.ui.session.Session;
import flowopt.ui.session.Status;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.FileChoice;
import flowopt.ui.widgets.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SWTException;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.TabFolder;
import org.eclipse.swt.widgets.TabItem;

/** Takes a transformation through measuring, constraining, choosing and applying. */
public final class OptimizeDialog {
  private static final int WIDTH = 1180;
  private static final int HEIGHT = 800;
  private static final int MIN_WIDTH = 860;
  private static final int MIN_HEIGHT = 600;
  private static final int MARGIN = 10;
  private static final int PROGRESS_STEPS = 1000;

  /** A failure that quotes long names must not push the pages out of the window. */
  private static final int MAX_MESSAGE = 600;

  final Shell shell;
  final Session session;

  private final Display display;
  private final Palette palette;
  private final Label headline;
  private final Label basis;
  private final Label hang;
  private final TabFolder tabs;
  private final List<Page> pages = new ArrayList<>();
  private final Label message;
  private final ProgressBar progress;
  private final Button cancel;
  private final Button export;
  private final Button next;
  private boolean wasBlocked = true;

  public OptimizeDialog(Shell parent, Host host) {
    display = parent.getDisplay();
    shell = new Shell(parent, SWT.DIALOG_TRIM | SWT.RESIZE | SWT.MAX | SWT.APPLICATION_MODAL);
    shell.setText(Messages.get("dialog.title", host.flow().xml().text("info/name")));
    shell.setImage(parent.getImage());
    pad(shell);
    palette = new Palette(shell);
    session = new Session(host, this::onUiThread, this::refresh);
    headline = Controls.note(shell, "dialog.headline");
    headline.setFont(palette.headline);
    basis = Controls.note(shell, "dialog.basis");
    hang = Controls.note(shell, "dialog.hang");
    hang.setForeground(palette.of(Ink.BOTTLENECK));

    tabs = Controls.named(Controls.filling(new TabFolder(shell, SWT.NONE)), "tabs");
    MeasurePage measure = new MeasurePage(tab("tab.measure"), session, host, palette);
    pages.add(measure);
    pages.add(new ConstrainPage(tab("tab.constrain"), session, palette));
    pages.add(new ChoosePage(tab("tab.choose"), session, palette, measure::settings));
    pages.add(new ApplyPage(tab("tab.apply"), session, measure::settings));
    pages.add(new AdvicePage(tab("tab.advice"), session));
    tabs.addListener(SWT.Selection, event -> refresh());

    message = Controls.note(shell, "dialog.message");
    Composite bottom = Controls.row(shell, 5);
    progress = Controls.wide(new ProgressBar(bottom, SWT.NONE));
    progress.setMaximum(PROGRESS_STEPS);
    cancel = Controls.button(bottom, "dialog.cancel", session::cancel);
    export = Controls.button(bottom, "dialog.export", () -> session.attempt(this::export));
    next = Controls.button(bottom, "dialog.next", this::next);
    Controls.button(bottom, "dialog.close", shell::close);
    shell.addListener(SWT.Traverse, this::escape);
    shell.addListener(SWT.Dispose, event -> session.close());
    place(parent);
  }

  /** Returns when the dialog has closed. The parent's windows go on being painted meanwhile. */
  public void run() {
    show();
    while (!shell.isDisposed()) {
      if (!display.readAndDispatch()) {
        display.sleep();
      }
    }
  }

  void show() {
    session.start();
    shell.open();
  }

  private static void pad(Composite panel) {
    GridLayout layout = new GridLayout();
    layout.marginWidth = MARGIN;
    layout.marginHeight = MARGIN;
    panel.setLayout(layout);
  }

  private Composite tab(String key) {
    Composite page = new Composite(tabs, SWT.NONE);
    pad(page);
    TabItem item = new TabItem(tabs, SWT.NONE);
    item.setText(Messages.get(key));
    item.setControl(page);
    return page;
  }

  private void place(Shell parent) {
    Rectangle screen = parent.getMonitor().getClientArea();
    int width = Math.min(WIDTH, screen.width);
    int height = Math.min(HEIGHT, screen.height - 4 * MARGIN);
    shell.setMinimumSize(Math.min(MIN_WIDTH, width), Math.min(MIN_HEIGHT, height));
    shell.setBounds(
        screen.x + (screen.width - width) / 2,
        screen.y + (screen.height - height) / 2,
        width,
        height);
  }

  private void onUiThread(Runnable action) {
    try {
      display.asyncExec(action);
    } catch (SWTException e) {
      // The editor has quit while a job was running, so there is nobody to tell.
      if (e.code != SWT.ERROR_DEVICE_DISPOSED) {
        throw e;
      }
    }
  }

  /** Escape stops a run before it closes the window. */
  private void escape(Event event) {
    if (event.detail == SWT.TRAVERSE_ESCAPE && cancel.getEnabled()) {
      event.doit = false;
      event.detail = SWT.TRAVERSE_NONE;
      session.cancel();
    }
  }

  private void export() {
    FileChoice.report(shell, session.flow().source()).ifPresent(session::export);
  }

  private void next() {
    tabs.setSelection(tabs.getSelectionIndex() + 1);
    tabs.setFocus();
    refresh();
  }

  private void refresh() {
    if (shell.isDisposed()) {
      return;
    }
    if (session.isFinished() && !session.hasCheckToShow()) {
      shell.dispose();
      return;
    }
    boolean waiting = session.awaited().isPresent();
    boolean blocked = waiting && !session.acceptsEdits();
    cancel.setEnabled(waiting && session.picture().isPresent());
    cancel.setVisible(waiting);
    // A control that is disabled loses the focus, and the keyboard would be left with nothing.
    if (blocked != wasBlocked) {
      wasBlocked = blocked;
      (blocked ? cancel : (Control) tabs).setFocus();
    }
    pages.get(Math.max(0, tabs.getSelectionIndex())).refresh();
    export.setEnabled(session.hasFinalPlan());
    next.setEnabled(tabs.getSelectionIndex() < pages.size() - 2);
    progress.setVisible(blocked);
    progress.setSelection((int) (session.status.done * PROGRESS_STEPS));
    showStatus();
    Controls.setNote(
        headline,
        session
            .picture()
            .map(OptimizeDialog::headline)
            .orElse(Messages.get(waiting ? "job.reading" : "headline.noPlan")));
    session
        .picture()
        .ifPresent(
            picture ->
                Controls.setNote(basis, cut(String.join(" ", picture.basis), MAX_MESSAGE / 2)));
    showAdvice(session.picture().map(picture -> picture.advice).orElse(emptyList()));
  }

  /** The last tab stands apart from the way through the others. A hang shows above them all. */
  private void showAdvice(List<Advice> advice) {
    tabs.getItem(pages.size() - 1)
        .setText(Messages.get(advice.isEmpty() ? "tab.advice" : "tab.adviceCount", advice.size()));
    Optional<String> warning =
        advice.stream()
            .filter(Advice::isHang)
            .findFirst()
            .map(
                first ->
                    Messages.get("advice.hang", cut(AdviceText.evidence(first), MAX_MESSAGE / 2)));
    ((GridData) hang.getLayoutData()).exclude = !warning.isPresent();
    hang.setVisible(warning.isPresent());
    Controls.setNote(hang, warning.orElse(""));
  }

  private void showStatus() {
    Status status = session.status;
    String text =
        session
            .awaited()
            .map(job -> status.task.isEmpty() ? job : status.task)
            .orElse(status.message);
    boolean alarms = status.isProblem && !session.awaited().isPresent();
    message.setForeground(alarms ? palette.of(Ink.BOTTLENECK) : null);
    message.setToolTipText(text.length() > MAX_MESSAGE ? Messages.literal(text) : null);
    Controls.setNote(message, cut(text, MAX_MESSAGE));
  }

  private static String cut(String text, int length) {
    return text.codePointCount(0, text.length()) > length
        ? text.substring(0, text.offsetByCodePoints(0, length)) + "…"
        : text;
  }

  private static String headline(Picture picture) {
    return picture.headline.isEmpty()
        ? Messages.get("headline.noPlan")
        : cut(picture.headline.get(0), MAX_MESSAGE / 2);
  }
}
