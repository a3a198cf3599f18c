package flowopt.plugin.kitchen;

import flowopt.optimizer.auto.Throttle;
import flowopt.profile.night.Part;
import flowopt.profile.night.StepShares;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.logging.LoggingObjectInterface;
import org.pentaho.di.job.entry.JobEntryInterface;
import org.pentaho.di.trans.step.StepInterface;

/** A running job or transformation, and its place in the night of the outermost job. */
abstract class Timed {
  final Clock clock;

  /** That of the entry or the step that called it. Changed only under the clock's lock. */
  final Part part;

  /** What all calls of one night share. It is also their lock. */
  static final class Clock {
    final Throttle throttle = new Throttle();
    final Map<Part, StepShares> steps = new HashMap<>();
    private final long startNanos = System.nanoTime();

    long now() {
      return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }
  }

  Timed(Clock clock, Part part) {
    this.clock = clock;
    this.part = part;
  }

  /** Counts a call that one of its entries or steps makes, and returns that one's part. */
  final Part called(@Nullable LoggingObjectInterface by, @Nullable String runs) {
    String name = by == null ? runs : by.getObjectName();
    String type = "";
    if (by instanceof StepInterface) {
      type = ((StepInterface) by).getStepID();
    } else if (by instanceof JobEntryInterface) {
      type = ((JobEntryInterface) by).getPluginId();
    }
    synchronized (clock) {
      Part callee = part.part(Objects.toString(name, ""), Objects.toString(type, ""));
      callee.runs = Objects.toString(runs, "");
      callee.calls++;
      callee.begin(clock.now());
      return callee;
    }
  }
}
