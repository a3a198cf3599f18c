package flowopt.ui.dialog;

import static java.util.Collections.singletonList;

import flowopt.advice.Advice;
import flowopt.report.AdviceText;
import flowopt.ui.Messages;
import flowopt.ui.session.Picture;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Controls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;

/** Hangs, and what else only the user can mend, as text that can be copied. */
final class AdvicePage implements Page {
  private final Session session;
  private final StyledText text;

  AdvicePage(Composite page, Session session) {
    this.session = session;
    Controls.note(page, "advice.hint");
    text = Controls.prose(page, "advice.list");
  }

  @Override
  public void refresh() {
    session.picture().ifPresent(this::list);
  }

  private void list(Picture picture) {
    List<String> lines = new ArrayList<>();
    for (Advice advice : picture.advice) {
      Collections.addAll(lines, AdviceText.evidence(advice), advice.remedy);
      advice.sql().ifPresent(lines::add);
      lines.add("");
    }
    Controls.setProse(text, lines.isEmpty() ? singletonList(Messages.get("advice.none")) : lines);
  }
}
