package flowopt.ordering;

import flowopt.BadInputException;

/** The problem is sound, but the chosen algorithm does not apply to it. */
public final class RefusalException extends BadInputException {
  private static final long serialVersionUID = 1L;

  RefusalException(String message) {
    super(message);
  }
}
