package flowopt.profile.run;

import java.io.Serializable;

/** Tells that a step is at work, so that it can be shown, and named if the run is killed. */
public final class Activity implements Serializable {
  private static final long serialVersionUID = 1L;

  public final String step;

  /** The share of the run's steps that have ended. */
  public final double done;

  /** Whether this names the step that stands still in a call to its database, or else none. */
  public final boolean stalled;

  public Activity(String step, double done) {
    this(step, done, false);
  }

  public static Activity stalled(String step) {
    return new Activity(step, 0, true);
  }

  private Activity(String step, double done, boolean stalled) {
    this.stalled = stalled;
    this.step = step;
    this.done = done;
  }
}
