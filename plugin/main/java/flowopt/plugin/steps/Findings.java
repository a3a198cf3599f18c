package flowopt.plugin.steps;

import flowopt.BadInputException;
import java.util.ArrayList;
import java.util.List;
import org.pentaho.di.core.exception.KettleStepException;

/** What is wrong with a step. Verify shows it, and a run logs it, so both say the same. */
public final class Findings {
  final List<String> errors = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  /** A part of a run's set-up, which refuses bad settings with a {@link BadInputException}. */
  public interface Attempt {
    void run() throws KettleStepException;
  }

  public void error(String key, Object... arguments) {
    errors.add(Messages.get(key, arguments));
  }

  public void warning(String key, Object... arguments) {
    warnings.add(Messages.get(key, arguments));
  }

  public void attempt(Attempt attempt) {
    try {
      attempt.run();
    } catch (BadInputException e) {
      errors.add(e.getMessage());
    } catch (KettleStepException e) {
      warning("Check.NoFields");
    }
  }

  public static BadInputException refusal(String key, Object... arguments) {
    return new BadInputException(Messages.get(key, arguments));
  }
}
