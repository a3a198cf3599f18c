package flowopt.ordering;

import flowopt.ordering.search.Deadline;
import java.time.Duration;

/**
 * How long one search may take, counted from its start. Interrupting the thread ends the search
 * just as the limit does, and leaves the thread's flag set.
 */
public final class Limit {
  /** Leaves time to start, read and print within five seconds. */
  public static final int DEFAULT_SECONDS = 3;

  public static final Limit DEFAULT = of(Duration.ofSeconds(DEFAULT_SECONDS));

  public static final Limit NONE = new Limit(Long.MAX_VALUE);

  private final long nanos;

  private Limit(long nanos) {
    this.nanos = nanos;
  }

  public static Limit of(Duration time) {
    boolean endless = time.compareTo(Duration.ofNanos(Long.MAX_VALUE)) >= 0;
    return new Limit(endless ? Long.MAX_VALUE : time.toNanos());
  }

  public Deadline start() {
    return new Deadline(nanos);
  }
}
