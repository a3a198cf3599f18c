package flowopt.profile.cost;

import flowopt.ktr.Element;
import flowopt.steps.StepFacts;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.route.Conjunction;
import java.util.List;
import java.util.Locale;

/** Guesses for what was not measured, after the usual defaults of query optimizers. */
final class Textbook {
  static final double SOURCE_ROWS = 100_000;

  private static final double EQUAL = 0.1;
  private static final double RANGE = 1.0 / 3;
  private static final double PATTERN = 0.25;
  static final double GROUPS = 0.1;
  static final double OTHER_DROP = 0.5;
  private static final double MULTIPLE = 3;

  /** Kettle compiles a regular expression again for every row. */
  private static final double REGEX_NANOS = 380;

  private static final double COMPILED_REGEX_NANOS = 80;
  private static final double COMPARISON_NANOS = 40;

  /** To compare a lazy number or date, Kettle formats the constant and parses both sides. */
  private static final double LAZY_NANOS = 2_000;

  private Textbook() {}

  /** Output rows per input row of a step that is not a Filter rows. */
  static double selectivity(StepFacts facts) {
    if (facts.multiplies()) {
      return MULTIPLE;
    }
    if (facts.drops()) {
      return facts.keyed().isPresent() && facts.carrier().isPresent() ? GROUPS : OTHER_DROP;
    }
    return 1;
  }

  /** The share of rows for which a condition holds. */
  static double selectivity(Element condition) {
    List<Element> parts = condition.all("conditions/condition");
    double share = parts.isEmpty() ? ofFunction(function(condition)) : selectivity(parts.get(0));
    for (int i = 1; i < parts.size(); i++) {
      String operator = Conjunction.operator(parts.get(i));
      double part = selectivity(parts.get(i));
      part = operator.endsWith(" NOT") ? 1 - part : part;
      if (operator.startsWith("AND")) {
        share *= part;
      } else if (!operator.equals("NOT")) {
        share += part - share * part * (operator.equals("XOR") ? 2 : 1);
      }
    }
    return condition.flag("negated") ? 1 - share : share;
  }

  private static double ofFunction(String function) {
    switch (function) {
      case "TRUE":
        return 1;
      case "<>":
      case "IS NOT NULL":
        return 1 - EQUAL;
      case "<":
      case "<=":
      case ">":
      case ">=":
        return RANGE;
      case "=":
      case "IS NULL":
        return EQUAL;
      default:
        return PATTERN;
    }
  }

  /** What it costs to evaluate a condition once. */
  static double nanos(Element condition) {
    return nanos(condition, REGEX_NANOS);
  }

  /** What it costs on top of that to convert the lazy fields that a condition tests. */
  static double lazyNanos(Element condition, Schema row) {
    boolean converts =
        row.find(condition.text("leftvalue"))
            .filter(left -> left.type() != FieldType.UNKNOWN && left.shape().readCanThrow())
            .isPresent();
    return (converts ? LAZY_NANOS : 0)
        + condition.all("conditions/condition").stream()
            .mapToDouble(part -> lazyNanos(part, row))
            .sum();
  }

  /** What a condition costs in the Adaptive filter, which compiles an expression once. */
  static double compiledNanos(Element condition) {
    return nanos(condition, COMPILED_REGEX_NANOS);
  }

  private static double nanos(Element condition, double regex) {
    List<Element> parts = condition.all("conditions/condition");
    if (parts.isEmpty()) {
      String function = function(condition);
      return function.equals("REGEXP") || function.equals("LIKE") ? regex : COMPARISON_NANOS;
    }
    return parts.stream().mapToDouble(part -> nanos(part, regex)).sum();
  }

  private static String function(Element condition) {
    return condition.text("function").trim().toUpperCase(Locale.ROOT);
  }
}
