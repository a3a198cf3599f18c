package flowopt.ui.session;

import flowopt.analysis.Assertion;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.report.OfferText;
import flowopt.ui.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One of the user's marks in words, and how to take it back. */
public final class Mark {
  public final Step step;
  public final String text;
  public final UnaryOperator<Marks> removal;

  Mark(Step step, String text, UnaryOperator<Marks> removal) {
    this.step = step;
    this.text = text;
    this.removal = removal;
  }

  boolean isPin() {
    return text.equals(Messages.get("mark.pinned"));
  }

  public static List<Mark> list(Flow flow, Marks marks) {
    List<Mark> all = new ArrayList<>();
    for (Step step : flow.steps()) {
      String name = step.name();
      if (marks.isPinned(name)) {
        all.add(new Mark(step, Messages.get("mark.pinned"), m -> m.unpin(name)));
      }
      for (String later : marks.successors(name)) {
        String text = Messages.get("mark.before", flow.step(later));
        all.add(new Mark(step, text, m -> m.withoutBefore(name, later)));
      }
      for (Assertion assertion : marks.about(name)) {
        all.add(new Mark(step, OfferText.words(assertion), m -> m.retract(name, assertion.fact())));
      }
    }
    return all;
  }
}
