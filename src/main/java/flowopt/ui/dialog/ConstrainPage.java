package flowopt.ui.dialog;

import static java.util.stream.Collectors.toList;

import flowopt.optimizer.Offer;
import flowopt.report.OfferText;
import flowopt.ui.session.Findings;
import flowopt.ui.session.Mark;
import flowopt.ui.session.Picture;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Card;
import flowopt.ui.widgets.CardList;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.Palette;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** The derived constraints with their reasons, and the user's own. */
final class ConstrainPage implements Page {
  private final Session session;
  private final ReasonList reasons;
  private final CardList offers;
  private final CardList marks;
  private final MarkForm form;

  ConstrainPage(Composite page, Session session, Palette palette) {
    this.session = session;
    SashForm split = Controls.split(page, SWT.HORIZONTAL);
    Composite left = Controls.panel(split, 1);
    Controls.note(left, "constrain.derived");
    Composite right = Controls.panel(split, 1);
    form = new MarkForm(right, session);
    reasons = new ReasonList(left, form::choose);
    Controls.note(right, "constrain.marks");
    marks = new CardList(right, "marks", SWT.PUSH, palette);
    Controls.note(right, "constrain.offers");
    offers = new CardList(right, "offers", SWT.PUSH, palette);
    split.setWeights(new int[] {52, 48});
  }

  @Override
  public void refresh() {
    session.picture().ifPresent(this::showMarks);
    Findings findings = session.findings();
    reasons.show(findings.reasons());
    offers.show(
        findings.offers(), () -> findings.offers().stream().map(this::card).collect(toList()));
    boolean usable = session.acceptsEdits() && !session.awaited().isPresent();
    marks.setEnabled(usable);
    offers.setEnabled(usable);
    form.refresh();
  }

  private void showMarks(Picture picture) {
    marks.show(picture, () -> picture.marks.stream().map(this::card).collect(toList()));
  }

  private Card card(Mark mark) {
    return new Card(
        mark.step.key(), mark.step.name(), mark.text, false, () -> session.mark(mark.removal));
  }

  private Card card(Offer offer) {
    String facts = String.join("\n", OfferText.facts(offer));
    return new Card(
        offer.assertions, OfferText.gain(offer), facts, false, () -> session.mark(offer::addTo));
  }
}
