package flowopt.plugin.kitchen;

import flowopt.profile.night.StepShares;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransAdapter;
import org.pentaho.di.trans.TransMeta;

/** Times one run of a transformation below a job, and adds its steps' busy times to the night. */
final class TimedCall extends Timed {
  private final Trans trans;
  private final long startNanos = System.nanoTime();
  private @Nullable Recorder recorder;

  /** Set if the run hook leaves the run alone, so that the night decides whether to watch it. */
  private @Nullable String throttled;

  private boolean ended;

  private TimedCall(Trans trans, Timed caller) {
    super(caller.clock, caller.called(trans.getParent(), trans.getName()));
    this.trans = trans;
  }

  /** Call at the extension point TransformationPrepareExecution. */
  static void start(Trans trans, Timed caller) {
    TimedCall call = new TimedCall(trans, caller);
    trans.getExtensionDataMap().put(RunHook.NIGHT, call);
    trans.addTransListener(
        new TransAdapter() {
          @Override
          public void transFinished(Trans finished) {
            call.finish();
          }
        });
  }

  /** Call when the steps exist but sleep. A mapping, for one, has no hooked run. */
  void watchSteps(@Nullable HookedRun run) {
    if (run != null) {
      recorder = run.recorder().orElse(null);
    } else if (RunHook.isOn(RunHook.setting(trans, RunHook.MODE))
        && trans.getTransMeta().getTransformationType() == TransMeta.TransformationType.Normal) {
      throttled = Logbooks.identity(trans.getTransMeta());
      if (!clock.throttle.skips(throttled)) {
        recorder = Recorder.watch(trans);
      }
    }
  }

  private void finish() {
    long nanos = System.nanoTime() - startNanos;
    synchronized (clock) {
      if (ended) {
        return;
      }
      ended = true;
      part.end(clock.now());
      part.failed |= trans.getSteps() != null && Recorder.hasErrors(trans);
      StepShares shares = clock.steps.computeIfAbsent(part, any -> new StepShares());
      if (recorder == null) {
        shares.addUnwatched(nanos);
      } else {
        shares.add(nanos, recorder.busyNanos());
      }
    }
    if (throttled != null && recorder == null) {
      clock.throttle.ranUnwatched(throttled, nanos);
    } else if (throttled != null) {
      clock.throttle.ranWatched(throttled, nanos, false);
    }
  }
}
