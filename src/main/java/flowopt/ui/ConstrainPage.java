package flowopt.ui;

import static java.util.stream.Collectors.joining;

import flowopt.analysis.Assertion;
import flowopt.optimizer.Offer;
import flowopt.report.Figures;
import flowopt.report.OfferText;
import java.util.Collections;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** The derived constraints with their reasons, and the user's own. */
final class ConstrainPage implements Page {
  private static final int DETAIL_LINES = 3;

  private final Session session;
  private final Grid<Reason> reasons;
  private final StyledText detail;
  private final Grid<Offer> offers;
  private final Button accept;
  private final Grid<Mark> marks;
  private final Button remove;
  private final MarkForm form;

  ConstrainPage(Composite page, Session session) {
    this.session = session;
    SashForm split = Controls.split(page, SWT.HORIZONTAL);
    Composite left = Controls.panel(split, 1);
    Controls.note(left, "constrain.derived");
    reasons =
        new Grid<Reason>(left, "reasons", reason -> reason.step + "\n" + reason.rule)
            .name("column.step", 25, reason -> reason.step)
            .name("column.constraint", 42, reason -> reason.rule)
            .text("column.reason", 33, reason -> reason.why);
    detail = Controls.wide(Controls.prose(left, "constrain.detail"));
    ((GridData) detail.getLayoutData()).heightHint = (DETAIL_LINES + 1) * detail.getLineHeight();
    detail.setText(Messages.get("constrain.detail"));

    Composite right = Controls.panel(split, 1);
    form = new MarkForm(right, session);
    Composite own = Controls.row(right, 2);
    Controls.note(own, "constrain.marks");
    remove = Controls.button(own, "constrain.remove", this::remove);
    marks =
        new Grid<Mark>(right, "marks", mark -> mark.step.key() + "\n" + mark.text)
            .name("column.step", 40, mark -> mark.step.name())
            .text("column.mark", 60, mark -> mark.text);
    Composite offered = Controls.row(right, 2);
    Controls.note(offered, "constrain.offers");
    accept = Controls.button(offered, "constrain.accept", this::accept);
    offers =
        new Grid<Offer>(right, "offers", offer -> offer.assertions.toString())
            .name("column.step", 28, ConstrainPage::steps)
            .text("column.fact", 58, ConstrainPage::facts)
            .number("column.gain", 14, offer -> Figures.ratio(offer.ratio), o -> o.ratio);
    split.setWeights(new int[] {56, 44});
    listen();
  }

  private static String words(Offer offer) {
    return OfferText.gain(offer) + "\n" + String.join("\n", OfferText.facts(offer));
  }

  private static String steps(Offer offer) {
    return offer.assertions.stream().map(Assertion::step).distinct().collect(joining(", "));
  }

  private static String facts(Offer offer) {
    return offer.assertions.stream().map(OfferText::words).distinct().collect(joining("; "));
  }

  private void listen() {
    reasons.on(
        SWT.Selection,
        reason -> {
          tell((reason.step + " " + reason.rule).trim() + ": " + reason.why);
          form.choose(reason.step);
        });
    marks.on(SWT.Selection, mark -> tell(mark.step.name() + ": " + mark.text));
    offers.on(SWT.Selection, offer -> tell(words(offer)));
    marks.table.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.DEL && remove.getEnabled()) {
            remove();
          }
        });
  }

  private void tell(String text) {
    Controls.setProse(detail, Collections.singletonList(text.trim()));
    refresh();
  }

  @Override
  public void refresh() {
    session.picture().ifPresent(picture -> marks.show(picture.marks));
    Findings findings = session.findings();
    reasons.show(findings.reasons());
    offers.show(findings.offers());
    remove.setEnabled(session.acceptsEdits() && marks.selected().isPresent());
    accept.setEnabled(session.acceptsEdits() && offers.selected().isPresent());
    form.refresh();
  }

  private void remove() {
    marks.selected().ifPresent(mark -> session.mark(mark.removal));
    marks.table.setFocus();
  }

  private void accept() {
    offers.selected().ifPresent(offer -> session.mark(offer::addTo));
    offers.table.setFocus();
  }
}
