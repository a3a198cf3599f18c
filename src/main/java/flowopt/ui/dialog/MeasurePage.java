package flowopt.ui.dialog;

import flowopt.profile.sample.RunSettings;
import flowopt.report.Audience;
import flowopt.report.Figures;
import flowopt.ui.Host;
import flowopt.ui.Messages;
import flowopt.ui.session.Picture;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.FileChoice;
import flowopt.ui.widgets.Palette;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** Where the costs come from, and what they are. */
final class MeasurePage implements Page {
  private final Session session;
  private final RunForm form;
  private final StyledText notRun;
  private final Button[] sources;
  private final CostTable costs;

  MeasurePage(Composite page, Session session, Host host, Palette palette) {
    this.session = session;
    SashForm split = Controls.split(page, SWT.HORIZONTAL);
    Composite left = Controls.panel(split, 1);
    form = new RunForm(left, host);
    Button start =
        Controls.button(
            left, "measure.start", () -> session.attempt(() -> session.measure(form.settings())));
    Controls.note(left, "measure.notRun");
    notRun = Controls.prose(left, "measure.notRunList");
    Controls.note(left, "measure.otherSources");
    Composite others = Controls.row(left, 3);
    Runnable load =
        () -> FileChoice.profile(page.getShell(), session.flow()).ifPresent(session::loadProfile);
    sources =
        new Button[] {
          start,
          Controls.wide(Controls.button(others, "measure.lastRun", session::useLastRun)),
          Controls.wide(Controls.button(others, "measure.load", () -> session.attempt(load))),
          Controls.wide(Controls.button(others, "measure.estimate", session::estimate))
        };
    costs = new CostTable(Controls.panel(split, 1), session, palette);
    split.setWeights(new int[] {30, 70});
  }

  RunSettings settings() {
    return form.settings();
  }

  @Override
  public void refresh() {
    Controls.enable(session.acceptsEdits(), sources);
    session.picture().ifPresent(this::listNotRun);
    costs.refresh();
  }

  private void listNotRun(Picture picture) {
    List<String> lines = new ArrayList<>();
    picture.notRun.forEach((step, why) -> lines.add(Figures.sentence(step + ": " + why)));
    if (lines.isEmpty()) {
      lines.add(Messages.get("measure.allRun"));
    }
    Controls.setProse(notRun, Audience.SPOON.reword(lines));
  }
}
