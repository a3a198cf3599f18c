package flowopt.ui.dialog;

import flowopt.accelerator.AcceleratorMark;
import flowopt.optimizer.Request;
import flowopt.profile.sample.RunSettings;
import flowopt.ui.Messages;
import flowopt.ui.session.Picture;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Controls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** The check, and the two ways to use the plan. */
final class ApplyPage implements Page {
  private final Session session;
  private final Supplier<RunSettings> settings;
  private final Button check;
  private final StyledText findings;
  private final Button checkFirst;
  private final Button accelerator;
  private final boolean wasAccelerated;
  private final Button inPlace;
  private final Button newTab;

  ApplyPage(Composite page, Session session, Supplier<RunSettings> settings) {
    this.session = session;
    this.settings = settings;
    Composite top = Controls.row(page, 2);
    check =
        Controls.button(
            top, "apply.check", () -> session.attempt(() -> session.checkAndTime(settings.get())));
    Controls.note(top, "apply.checkHint");
    findings = Controls.prose(page, "apply.findings");
    Composite bottom = Controls.row(page, 4);
    inPlace = Controls.button(bottom, "apply.inPlace", () -> use(session::applyInPlace));
    newTab = Controls.button(bottom, "apply.newTab", () -> use(session::openCopy));
    checkFirst = Controls.button(bottom, SWT.CHECK, "apply.checkFirst", () -> {});
    checkFirst.setSelection(true);
    accelerator = Controls.button(bottom, SWT.CHECK, "apply.accelerator", this::refresh);
    accelerator.setToolTipText(Messages.get("apply.acceleratorTip"));
    wasAccelerated = AcceleratorMark.isOn(session.flow());
    accelerator.setSelection(wasAccelerated);
    Controls.note(page, "apply.undoHint");
  }

  private void use(BiConsumer<RunSettings, UnaryOperator<Request>> action) {
    boolean checks = checkFirst.getSelection();
    boolean accelerates = accelerator.getSelection();
    session.attempt(
        () ->
            action.accept(
                settings.get(), request -> request.checking(checks).accelerating(accelerates)));
  }

  private boolean changesMark() {
    return accelerator.getSelection() != wasAccelerated;
  }

  private boolean isChecked() {
    return session.picture().filter(Picture::passedCheck).isPresent();
  }

  @Override
  public void refresh() {
    boolean offered =
        wasAccelerated || session.picture().filter(Picture::canBeAccelerated).isPresent();
    accelerator.setEnabled(offered && !session.isFinished());
    accelerator.setSelection(offered && accelerator.getSelection());
    boolean open = session.hasFinalPlan() && !session.isFinished();
    boolean ready = open && session.picture().filter(Picture::changesFlow).isPresent();
    boolean usable = ready && !session.picture().filter(Picture::isRefuted).isPresent();
    check.setEnabled(ready);
    Controls.enable(ready ? usable : open && changesMark(), inPlace, newTab);
    boolean required = session.picture().filter(Picture::needsCheck).isPresent();
    checkFirst.setSelection(required || checkFirst.getSelection());
    checkFirst.setEnabled(usable && !required && !isChecked());
    session.picture().ifPresent(this::tell);
  }

  private void tell(Picture picture) {
    List<String> lines = new ArrayList<>();
    if (session.isFinished()) {
      Collections.addAll(lines, Messages.get("apply.done"), "");
    }
    if (!picture.changesFlow()) {
      lines.add(Messages.get(changesMark() ? "apply.onlyMark" : "apply.nothing"));
      lines.addAll(picture.trials);
    } else {
      lines.addAll(picture.check);
      if (picture.check.isEmpty()) {
        lines.add(Messages.get("apply.unchecked"));
      } else if (picture.isRefuted()) {
        lines.add(Messages.get("apply.refuted"));
      } else if (!isChecked()) {
        lines.add(Messages.get("apply.originalFails"));
        if (!picture.needsCheck()) {
          lines.add(Messages.get("apply.orUnchecked"));
        }
      }
      lines.add("");
      lines.addAll(picture.gain);
    }
    if (!picture.databaseSteps.isEmpty()) {
      lines.add("");
      lines.add(Messages.get(accelerator.getSelection() ? "apply.marked" : "apply.unmarked"));
      lines.addAll(picture.databaseSteps);
    }
    Controls.setProse(findings, lines);
  }
}
