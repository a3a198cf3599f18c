package flowopt.report;

import flowopt.optimizer.Explanation;
import flowopt.optimizer.Offer;
import flowopt.optimizer.Outcome;
import flowopt.rewrite.Move;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What {@code optimize} prints: the answer, a line for each change, and what else would gain. */
public final class Summary {
  /** A longer offer is only announced. */
  private static final int OFFER_LINES = 6;

  private Summary() {}

  /** For one screen. */
  public static List<String> brief(Explanation explanation) {
    Outcome outcome = explanation.outcome();
    List<String> lines = OutcomeText.warnings(outcome);
    ExplanationText.section(lines, "Changes", changes(outcome));
    lines.addAll(AcceleratorText.inBrief(outcome));
    lines = headed(explanation, lines);
    lines.addAll(AdviceText.best(explanation.advice()));
    lines.addAll(bestOffer(explanation.offers()));
    return lines;
  }

  /** With every reason, caveat, trial and offer. */
  public static List<String> verbose(Explanation explanation) {
    List<String> lines = headed(explanation, OutcomeText.details(explanation.outcome()));
    lines.addAll(ExplanationText.offers(explanation));
    return lines;
  }

  /** The headline is never wrapped, so that the first three lines are always the answer. */
  private static List<String> headed(Explanation explanation, List<String> sentences) {
    List<String> lines = Headline.lines(explanation.outcome());
    lines.addAll(Lines.wrapped(sentences));
    lines.addAll(AdviceText.hangs(explanation.hangRisks()));
    return lines;
  }

  private static List<String> changes(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    int conditions = outcome.changesFlow() ? outcome.assumptions().size() : 0;
    for (Move move : outcome.moves()) {
      move.changes().forEach(change -> lines.add(change.inBrief() + "."));
      conditions += move.bounds().size();
    }
    if (conditions > 0) {
      lines.add("This rests on " + Figures.count(conditions, "assumption") + "; see --verbose.");
    }
    return lines;
  }

  private static List<String> bestOffer(List<Offer> offers) {
    List<String> lines = new ArrayList<>();
    if (offers.isEmpty()) {
      return lines;
    }
    Offer best = offers.get(0);
    List<String> text = OfferText.lines(best);
    if (text.size() > OFFER_LINES) {
      String facts = Figures.count(best.assertions.size(), "fact");
      text =
          Lines.wrapped(
              Collections.singletonList(
                  "  " + OfferText.amount(best) + "; --verbose lists the " + facts + "."));
    }
    lines.add("");
    lines.add(
        OfferText.HEADING + (offers.size() > 1 ? " (the best of " + offers.size() + "):" : ":"));
    lines.addAll(text);
    return lines;
  }
}
