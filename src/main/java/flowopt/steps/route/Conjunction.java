package flowopt.steps.route;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Filter rows step with one working output, as the terms that a row must all pass to get there.
 * Kettle folds a condition from left to right, so {@code a OR b AND c} has the terms {@code a OR b}
 * and {@code c}. If the output is the false target, {@code a OR b} has {@code NOT a} and {@code NOT
 * b}.
 */
public final class Conjunction {
  private static final String CONDITION = "compare/condition";

  private static final List<String> OPERATORS =
      Arrays.asList("OR", "NOT", "OR NOT", "AND NOT", "XOR");

  private final Step filter;
  private final boolean passesOnTrue;
  private final List<Term> terms = new ArrayList<>();

  /** A whole condition, simple or not. */
  public static final class Term {
    private final Element xml;

    public Term(Element xml) {
      this.xml = xml;
    }

    public Element xml() {
      return xml;
    }

    /** The fields on the left of its comparisons. */
    private Stream<String> subjects() {
      List<Element> parts = xml.all("conditions/condition");
      return parts.isEmpty()
          ? Stream.of(xml.text("leftvalue").trim())
          : parts.stream().flatMap(part -> new Term(part).subjects());
    }

    public boolean holdsRegularExpression() {
      return xml.text("function").trim().equalsIgnoreCase("REGEXP")
          || xml.all("conditions/condition").stream()
              .anyMatch(part -> new Term(part).holdsRegularExpression());
    }
  }

  private Conjunction(Step filter, Element condition, boolean passesOnTrue) {
    this.filter = filter;
    this.passesOnTrue = passesOnTrue;
    collect(condition, passesOnTrue);
  }

  /** The terms that a row must pass for the whole condition to have the given outcome. */
  public static Optional<Conjunction> of(Step filter, boolean outcome) {
    return filter
        .xml()
        .find(CONDITION)
        .filter(root -> filter.is("FilterRows"))
        .map(root -> new Conjunction(filter, root, outcome));
  }

  /** What a person would call a filter with these terms: a short name that tells its fields. */
  public static String nameFor(List<Term> terms) {
    String fields =
        terms.stream().flatMap(Term::subjects).distinct().collect(Collectors.joining(", "));
    return fields.matches("[\\p{L}\\w][\\p{L}\\w ,.-]{0,21}")
        ? "Filter " + fields.trim()
        : "Early filter";
  }

  /** The same filter after its settings were edited. */
  public Conjunction in(Step edited) {
    return of(edited, passesOnTrue).orElse(this);
  }

  private void collect(Element condition, boolean wanted) {
    List<Element> parts = condition.all("conditions/condition");
    if (parts.isEmpty()) {
      terms.add(new Term(wanted ? condition : group(Collections.singletonList(condition), true)));
      return;
    }
    boolean inner = wanted != condition.flag("negated");
    String joint = inner ? "AND" : "OR";
    int head = parts.size();
    while (head > 1 && operator(parts.get(head - 1)).replace(" NOT", "").equals(joint)) {
      head--;
    }
    if (head == 1) {
      collect(parts.get(0), inner);
    } else {
      terms.add(new Term(group(parts.subList(0, head), !inner)));
    }
    for (Element part : parts.subList(head, parts.size())) {
      collect(part, inner != operator(part).endsWith(" NOT"));
    }
  }

  /** The operator before a part of a condition. Kettle takes any word that it lacks for AND. */
  public static String operator(Element part) {
    String word = part.text("operator").trim().toUpperCase(Locale.ROOT);
    return OPERATORS.contains(word) ? word : "AND";
  }

  /** Negates by nesting: on a missing field Kettle ignores a simple condition's own negation. */
  private static Element group(List<Element> parts, boolean negated) {
    List<Element> copies = new ArrayList<>();
    for (Element part : parts) {
      copies.add(copies.isEmpty() ? withoutOperator(part) : part.copy());
    }
    return Element.of(
        "condition",
        Element.leaf("negated", negated ? "Y" : "N"),
        Element.of("conditions", copies));
  }

  private static Element withoutOperator(Element part) {
    return part.find("operator").map(part::remove).orElse(part).copy();
  }

  /** In the order in which Kettle evaluates them. */
  public List<Term> terms() {
    return Collections.unmodifiableList(terms);
  }

  /** The filter with its name and targets, passing the rows that pass the given terms. */
  public Step keeping(List<Term> kept) {
    if (kept.equals(terms)) {
      return filter;
    }
    Element condition = allOf(kept, !passesOnTrue);
    return new Step(filter.xml().update(CONDITION, old -> old.withChildren(condition.children())));
  }

  /** A new filter with no named targets, passing the rows that pass the given terms. */
  public static Step filter(String name, List<Term> terms) {
    return Step.create(
        name,
        "FilterRows",
        Element.leaf("send_true_to", ""),
        Element.leaf("send_false_to", ""),
        Element.of("compare", allOf(terms, false)));
  }

  private static Element allOf(List<Term> kept, boolean negated) {
    List<Element> terms = kept.stream().map(Term::xml).collect(Collectors.toList());
    if (terms.size() == 1 && !negated) {
      return withoutOperator(terms.get(0));
    }
    List<Element> inner = terms.get(0).all("conditions/condition");
    if (terms.size() == 1 && terms.get(0).flag("negated") && !inner.isEmpty()) {
      return inner.size() == 1 ? withoutOperator(inner.get(0)) : group(inner, false);
    }
    List<Element> parts = new ArrayList<>();
    terms.forEach(term -> parts.add(term.copy().with("operator", "AND")));
    return group(parts, negated);
  }
}
