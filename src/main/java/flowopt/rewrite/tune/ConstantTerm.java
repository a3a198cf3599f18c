package flowopt.rewrite.tune;

import flowopt.ktr.Element;
import java.util.Optional;

/** A term of a filter that tests one field against a constant. */
final class ConstantTerm {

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
}
