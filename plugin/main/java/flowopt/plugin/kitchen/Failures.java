package flowopt.plugin.kitchen;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import org.pentaho.di.core.exception.KettleException;

/** A failure as one line of a log. */
final class Failures {
  private Failures() {}

  static String describe(Throwable failure) {
    boolean worded =
        failure instanceof BadInputException
            || failure instanceof RunFailedException
            || failure instanceof KettleException;
    String text = worded ? String.valueOf(failure.getMessage()) : failure.toString();
    return text.trim().replaceAll("\\s*\\R\\s*", " ");
  }
}
