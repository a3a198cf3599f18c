package flowopt.report;

import flowopt.analysis.Chain;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Offer;
import flowopt.optimizer.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The constraints of a flow with their reasons, as lines of text. */
public final class ExplanationText {
  private ExplanationText() {}

  public static List<String> lines(Explanation explanation) {
    Outcome outcome = explanation.outcome();
    List<String> lines = new ArrayList<>();
    lines.add(OutcomeText.source(outcome));
    lines.addAll(OutcomeText.costs(outcome));
    lines.addAll(AdviceText.hangs(explanation.hangRisks()));
    List<String> part = new ArrayList<>();
    explanation.fixedSteps().forEach((step, hold) -> part.add(step + ": " + hold));
    section(lines, "Steps that stay put", part);

    for (Chain chain : outcome.original().analysis().chains()) {
      part.add(chain.toString());
    }
    section(lines, "Chains, within which steps may change places", part);

    for (Explanation.Constraint constraint : explanation.constraints()) {
      part.add(constraint.first + " before " + constraint.second + ": " + constraint.hold);
    }
    section(lines, "Constraints within the chains", part);

    explanation.refusals().forEach(refusal -> part.add(refusal.toString()));
    section(lines, "Refused", part);

    outcome.moves().forEach(move -> move.changes().forEach(change -> part.add(change.what())));
    section(lines, "The best plan does " + Figures.ratio(outcome.workRatio()) + " less work", part);
    if (!outcome.changesFlow()) {
      lines.add("");
      lines.add("The best plan is the present one.");
    }
    lines.addAll(AcceleratorText.lines(outcome));
    lines.addAll(offers(explanation));
    return lines;
  }

  static List<String> offers(Explanation explanation) {
    List<String> lines = new ArrayList<>();
    for (Offer offer : explanation.offers()) {
      if (lines.isEmpty()) {
        Collections.addAll(lines, "", OfferText.HEADING + ":");
      }
      lines.addAll(OfferText.lines(offer));
    }
    lines.addAll(AdviceText.others(explanation.advice()));
    return lines;
  }

  /** Moves the items under a heading, if there are any. */
  static void section(List<String> lines, String heading, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(heading + ":");
      items.forEach(item -> lines.add("  " + item));
      items.clear();
    }
  }
}
