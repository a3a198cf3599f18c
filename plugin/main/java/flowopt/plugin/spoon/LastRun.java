package flowopt.plugin.spoon;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.plugin.kitchen.Recorder;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.extension.ExtensionPoint;
import org.pentaho.di.core.extension.ExtensionPointInterface;
import org.pentaho.di.core.logging.LogChannelInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransAdapter;
import org.pentaho.di.trans.TransMeta;

/**
 * Records the runs that the user starts in Spoon. Kettle's own step metrics will not do: their
 * times include waiting, so every step shows the bottleneck's. Nothing here may fail a run.
 */
public final class LastRun {
  /** Spoon announces a run first, and starts it on another thread. */
  private static final AtomicReference<@Nullable LastRun> ANNOUNCED = new AtomicReference<>();

  private final WeakReference<TransMeta> open;
  private final Flow flow;

  private LastRun(TransMeta meta) {
    open = new WeakReference<>(meta);
    flow = OpenFlow.of(meta);
  }

  @ExtensionPoint(
      id = "FlowoptSpoonRunAnnounced",
      extensionPointId = "SpoonTransMetaExecutionStart",
      description = "Notes which transformation Spoon is about to run")
  public static final class Announced implements ExtensionPointInterface {
    @Override
    public void callExtensionPoint(LogChannelInterface log, Object event) {
      ANNOUNCED.set(null);
      try {
        ANNOUNCED.set(new LastRun((TransMeta) event));
      } catch (BadInputException e) {
        giveUp(log, e);
      }
    }
  }

  @ExtensionPoint(
      id = "FlowoptSpoonRunStarted",
      extensionPointId = "TransformationStartThreads",
      description = "Measures the steps of a run in Spoon")
  public static final class Started implements ExtensionPointInterface {
    @Override
    public void callExtensionPoint(LogChannelInterface log, Object event) {
      LastRun run = ANNOUNCED.get();
      Trans trans = (Trans) event;
      if (run != null && run.is(trans) && ANNOUNCED.compareAndSet(run, null)) {
        run.record(trans, log);
      }
    }
  }

  private boolean is(Trans trans) {
    return !trans.isPreview()
        && trans.getParentTrans() == null
        && trans.getParentJob() == null
        && trans.getTransMeta().equals(open.get());
  }

  private void record(Trans trans, LogChannelInterface log) {
    Recorder recorder = Recorder.watch(trans);
    trans.addTransListener(
        new TransAdapter() {
          @Override
          public void transFinished(Trans finished) {
            TransMeta meta = open.get();
            try {
              if (meta != null) {
                recorder.profile(asItRan(meta)).ifPresent(Memory.of(meta)::keepLastRun);
              }
            } catch (RuntimeException e) {
              giveUp(log, e);
            }
          }
        });
  }

  /** Some steps fill in their own settings as they start, and would then seem edited since. */
  private Flow asItRan(TransMeta meta) {
    Flow now = meta.hasChanged() ? flow : OpenFlow.of(meta);
    return now.hops().toString().equals(flow.hops().toString()) ? now : flow;
  }

  private static void giveUp(LogChannelInterface log, RuntimeException cause) {
    log.logDetailed("flowopt does not record this run: " + cause.getMessage());
  }
}
