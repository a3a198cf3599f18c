package flowopt.ui.dialog;

import flowopt.analysis.Veto;
import flowopt.report.Figures;
import flowopt.report.OutcomeText;
import flowopt.rewrite.Move;
import flowopt.ui.Messages;
import flowopt.ui.session.Picture;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Card;
import flowopt.ui.widgets.CardList;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.Palette;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Each change with why it is safe, and a box that switches it off. */
final class ChangeList {
  private final Session session;
  private final Label heading;
  private final CardList cards;

  /** A change that is switched off keeps its place in the list. */
  private final Map<Veto, Integer> places = new HashMap<>();

  ChangeList(Composite parent, Session session, Palette palette) {
    this.session = session;
    Composite panel = Controls.panel(parent, 1);
    heading = Controls.note(panel, "choose.changes");
    cards = new CardList(panel, "choose.moves", SWT.CHECK, palette);
  }

  void show(Picture picture) {
    boolean none = picture.outcome != null && !picture.changesFlow();
    Controls.setNote(heading, Messages.get(none ? "choose.noMoves" : "choose.changes"));
    cards.show(picture, () -> cardsOf(picture));
    cards.setEnabled(session.acceptsEdits() && !session.awaited().isPresent());
  }

  private List<Card> cardsOf(Picture picture) {
    List<Card> all = new ArrayList<>();
    for (Move move : picture.moves()) {
      for (Move.Change change : move.changes()) {
        List<String> body = new ArrayList<>();
        body.add(Figures.sentence(change.why()));
        if (change.equals(move.changes().get(move.changes().size() - 1))) {
          body.addAll(OutcomeText.notes(move));
        }
        int place = all.size();
        Runnable switchOff =
            () -> {
              places.put(change.veto(), place);
              session.veto(change.veto(), true);
            };
        all.add(new Card(change.veto(), change.what(), String.join(" ", body), true, switchOff));
      }
    }
    List<Veto> vetoes = new ArrayList<>(picture.allMarks().vetoes().all());
    vetoes.sort(Comparator.comparing(veto -> places.getOrDefault(veto, 0)));
    for (Veto veto : vetoes) {
      Runnable switchOn = () -> session.veto(veto, false);
      all.add(
          Math.min(all.size(), places.getOrDefault(veto, 0)),
          new Card(veto, veto.change(), Messages.get("choose.switchedOff"), false, switchOn));
    }
    return all;
  }
}
