package flowopt.profile.run;

import flowopt.RunFailedException;

/** A failed run of a flow, for a caller that may know a better mend than the general one. */
public final class FailedRunException extends RunFailedException {
  private static final long serialVersionUID = 1L;

  public final Failure failure;

  public FailedRunException(String file, Failure failure) {
    super(file + ": " + failure);
    this.failure = failure;
  }
}
