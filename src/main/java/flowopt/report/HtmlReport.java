package flowopt.report;

import flowopt.ktr.Flow;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Offer;
import flowopt.optimizer.Outcome;
import flowopt.report.diagram.Diagram;
import flowopt.rewrite.Move;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** An outcome as one page, which loads nothing and runs no script. */
public final class HtmlReport {
  private static final String ASSERT_IN_SPOON =
      "To assert a fact, right-click the step in Spoon and choose Optimizer marks.";

  /** A longer list starts folded. */
  private static final int SHORT_LIST = 12;

  private final Explanation explanation;
  private final Outcome outcome;
  private final Audience audience;
  private final Html html;

  private HtmlReport(Explanation explanation, Audience audience) {
    this.audience = audience;
    this.explanation = explanation;
    outcome = explanation.outcome();
    Flow flow = outcome.original().flow();
    String name = flow.xml().text("info/name");
    html = Html.page(name.isEmpty() ? flow.source() : name, flow.source());
  }

  public static byte[] of(Explanation explanation, Audience audience) {
    return new HtmlReport(explanation, audience).page();
  }

  private byte[] page() {
    summary();
    AdviceText.draw(AdviceText.HANGS, explanation.hangRisks(), html);
    moves();
    AdviceText.draw(AdviceText.OTHERS, explanation.advice(), html);
    diagrams();
    check();
    accelerator();
    html.element("h2", "Where the time goes");
    CostChart.draw(outcome, html);
    limits();
    return html.toPage();
  }

  private void summary() {
    html.answer(audience.reword(Figures.withArrows(Headline.lines(outcome))));
    OutcomeText.costs(outcome).forEach(line -> html.element("p", line, "class", "faint"));
  }

  private void diagrams() {
    String first = outcome.changesFlow() ? "Before" : "The flow";
    html.element("h2", first);
    html.element(
        "p",
        "Each step shows its share of the time. An orange rim marks the bottleneck, and a blue ring"
            + " a step that moves, changes, comes or goes. Hops are as thick as their rows; dashed"
            + " ones carry lookup rows or errors. Point at a step or a hop for its figures.",
        "class",
        "faint");
    diagram(first, Diagram.before(outcome));
    if (outcome.changesFlow()) {
      html.element("h2", "After");
      diagram("After", Diagram.after(outcome));
    }
  }

  private void diagram(String name, Diagram diagram) {
    html.open("figure", "tabindex", 0);
    SvgPen.draw(diagram, name, html);
    html.close();
  }

  private void moves() {
    if (!outcome.changesFlow()) {
      return;
    }
    html.element("h2", "Changes").open("ol", "class", "moves");
    for (Move move : outcome.moves()) {
      html.open("li");
      for (Move.Change change : move.changes()) {
        what(change.what() + ".");
        html.element("p", Figures.sentence(change.why()), "class", "why");
      }
      OutcomeText.notes(move).forEach(note -> html.element("p", note, "class", "faint"));
      html.close();
    }
    html.close();
    section("Assumed", outcome.assumptions());
  }

  /** Only the step that it starts with is bold, or long names would make a wall of it. */
  private void what(String sentence) {
    int end = sentence.startsWith("'") ? sentence.indexOf("' ") + 1 : 0;
    html.open("p", "class", "what").element("b", sentence.substring(0, end));
    html.text(sentence.substring(end)).close();
  }

  private void check() {
    if (outcome.changesFlow()) {
      html.element("h2", "Gain").list(Figures.withArrows(OutcomeText.gain(outcome)));
    }
    section("Trials", OutcomeText.trials(outcome));
    section("Check", CheckText.lines(outcome));
  }

  private void accelerator() {
    List<String> steps = AcceleratorText.steps(outcome);
    if (!steps.isEmpty()) {
      html.element("h2", "Accelerator")
          .element("p", AcceleratorText.heading(outcome) + ":")
          .list(steps);
    }
  }

  private void offers() {
    List<Offer> offers = explanation.offers();
    if (!offers.isEmpty()) {
      html.element("h2", OfferText.HEADING);
    }
    for (Offer offer : offers) {
      html.element("p", OfferText.gain(offer)).list(OfferText.facts(offer));
      if (audience == Audience.COMMAND) {
        html.element("pre", String.join("\n", OfferText.options(offer, "")));
      }
    }
    if (!offers.isEmpty() && audience != Audience.COMMAND) {
      html.element("p", ASSERT_IN_SPOON, "class", "faint");
    }
  }

  private void limits() {
    List<String> part = new ArrayList<>();
    offers();
    section("Refused", explanation.refusals());
    explanation
        .constraints()
        .forEach(c -> part.add(c.first + " before " + c.second + ": " + c.hold));
    section("Constraints", part);
    part.clear();
    explanation.fixedSteps().forEach((step, hold) -> part.add(step + ": " + hold));
    section("Steps that stay put", part);
  }

  private void section(String heading, Collection<?> items) {
    if (!items.isEmpty()) {
      html.open("details", items.size() > SHORT_LIST ? new Object[0] : new Object[] {"open", ""});
      html.open("summary").element("h2", heading + " (" + items.size() + ")").close();
      html.list(
              items.stream()
                  .map(item -> audience.reword(item.toString()))
                  .collect(Collectors.toList()))
          .close();
    }
  }
}
