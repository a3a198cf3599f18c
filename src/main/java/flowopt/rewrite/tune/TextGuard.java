package flowopt.rewrite.tune;

import flowopt.analysis.Hold;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.steps.Column;
import java.util.Optional;

/**
 * A test of the text from which a step makes a field, built from a filter's terms on that field.
 */
interface TextGuard {
  /** How the test came to treat a term. */
  enum Cover {
    NONE,
    /** It drops only rows that the term drops too. */
    PART,
    /** It drops the same rows as the term. */
    WHOLE
  }

  /** The step that makes the field. */
  Task maker();

  /** As that step gets it. */
  Column text();

  Cover add(Element term);

  /** The Java expression for the terms so far. It cannot fail. */
  String code();

  /** Completes "It drops only". */
  String drops();

  /** The assertion that one of the terms so far waits for. */
  default Optional<Hold> hold() {
    return Optional.empty();
  }
}
