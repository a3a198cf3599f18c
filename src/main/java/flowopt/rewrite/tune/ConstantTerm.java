package flowopt.rewrite.tune;

import flowopt.ktr.Element;
import java.util.Optional;

/** A term of a filter that tests one field against a constant. */
final class ConstantTerm {
  /** Printable ASCII that neither a Java literal nor Kettle's variables read in their own way. */
  private static final String PLAIN = "(?! )[ -~&&[^\"\\\\$%]]+(?<! )";

  final boolean negated;
  final String function;
  final Element constant;

  private ConstantTerm(boolean negated, Element test) {
    this.negated = negated;
    function = test.text("function");
    constant = test.at("value");
  }

  /** Empty unless the term, within any brackets, tests this field against a value. */
  static Optional<ConstantTerm> of(Element term, String field) {
    Element test = term;
    boolean negated = test.flag("negated");
    while (test.all("conditions/condition").size() == 1) {
      test = test.all("conditions/condition").get(0);
      negated ^= test.flag("negated");
    }
    return test.all("conditions/condition").isEmpty()
            && test.text("leftvalue").equalsIgnoreCase(field)
            && test.text("rightvalue").isEmpty()
            && !test.flag("value/isnull")
        ? Optional.of(new ConstantTerm(negated, test))
        : Optional.empty();
  }

  /** Whether the term passes only what equals the constant. */
  boolean wantsEqual() {
    return function.equals(negated ? "<>" : "=");
  }

  /** The constant if it is text that can stand between quotes in a Java filter as it is. */
  Optional<String> plainText() {
    return Optional.of(constant.text("text"))
        .filter(text -> constant.text("type").equalsIgnoreCase("String") && text.matches(PLAIN));
  }
}
