package flowopt.plugin.kitchen;

import flowopt.profile.night.StepShares;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransAdapter;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.sql.ExecSQLMeta;

/** Times one run of a transformation below a job, and adds its steps' busy times to the night. */
final class TimedCall extends Timed {
  /** Stands for the time in which all steps connect and open their files. */
  private static final String OPENING = "(opening the steps)";

  private final Trans trans;
  private final long startNanos = System.nanoTime();
  private @Nullable Recorder recorder;

  /** Set if the run hook leaves the run alone, so that the night decides whether to watch it. */
  private @Nullable String throttled;

  private long openingNanos;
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
    openingNanos = System.nanoTime() - startNanos - (run == null ? 0 : run.preparingNanos());
    if (run != null) {
      recorder = run.recorder().orElse(null);
    } else if ((RunHook.inSpoon() || RunHook.isOn(RunHook.setting(trans, RunHook.MODE)))
        && trans.getTransMeta().getTransformationType() == TransMeta.TransformationType.Normal) {
      throttled = Logbooks.identity(trans.getTransMeta());
      if (!clock.throttle.skips(throttled)) {
        recorder = Recorder.watch(trans);
      }
    }
  }

  /** Execute SQL script does all its work as the steps open, unless it runs for each row. */
  private String opener() {
    List<String> scripts = new ArrayList<>();
    for (StepMetaDataCombi combi : trans.getSteps()) {
      if (combi.meta instanceof ExecSQLMeta
          && !((ExecSQLMeta) combi.meta).isExecutedEachInputRow()) {
        scripts.add(combi.stepname);
      }
    }
    return scripts.isEmpty() ? OPENING : String.join(" or ", scripts);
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
        Map<String, Long> busy = recorder.busyNanos();
        busy.merge(opener(), openingNanos, Long::sum);
        shares.add(nanos, busy);
      }
    }
    if (throttled != null && recorder == null) {
      clock.throttle.ranUnwatched(throttled, nanos);
    } else if (throttled != null) {
      clock.throttle.ranWatched(throttled, nanos, false);
    }
  }
}
