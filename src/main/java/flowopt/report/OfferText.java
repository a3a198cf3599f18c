package flowopt.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import flowopt.analysis.Assertion;
import flowopt.ktr.Names;
import flowopt.optimizer.Offer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the user could gain by asserting facts. */
public final class OfferText {
  static final String HEADING = "More to gain, if you can assert a fact";

  private OfferText() {}

  /** The sentence that the {@link #facts} follow. */
  public static String gain(Offer offer) {
    return amount(offer) + ", if this is true:";
  }

  static String amount(Offer offer) {
    return Figures.ratio(offer.ratio)
        + (offer.measured ? " as fast (measured) with " : " less work (predicted) with ")
        + offer.what;
  }

  /** A sentence for each step. Steps that need the same facts share one. */
  public static List<String> facts(Offer offer) {
    Map<String, List<String>> stepsByFacts = new LinkedHashMap<>();
    offer.assertions.stream()
        .collect(
            groupingBy(
                Assertion::step, LinkedHashMap::new, mapping(OfferText::words, joining("; "))))
        .forEach(
            (step, facts) ->
                stepsByFacts
                    .computeIfAbsent(facts, key -> new ArrayList<>())
                    .add(Names.quote(step)));
    List<String> lines = new ArrayList<>();
    stepsByFacts.forEach(
        (facts, steps) ->
            lines.add(
                (steps.size() > 1 ? "Each of " : "")
                    + String.join(", ", steps)
                    + ": "
                    + facts
                    + "."));
    return lines;
  }

  public static String words(Assertion assertion) {
    return assertion.fact().meaning()
        + (assertion.fact().takesFields() ? ": " + String.join(", ", assertion.fields()) : "");
  }

  /** The options that take the offer up, ready to paste. */
  public static List<String> options(Offer offer, String indent) {
    Shell shell = Shell.ofUser();
    return shell.lines(
        indent,
        offer.assertions.stream()
            .map(assertion -> "--assume " + shell.quote(assertion.toString()))
            .collect(toList()));
  }

  /** For a terminal. */
  static List<String> lines(Offer offer) {
    List<String> sentences = new ArrayList<>(Collections.singletonList("  " + gain(offer)));
    facts(offer).forEach(fact -> sentences.add("    " + fact));
    List<String> lines = Lines.wrapped(sentences);
    lines.addAll(options(offer, "    "));
    return lines;
  }
}
