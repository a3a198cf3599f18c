package flowopt.plugin.kitchen;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.profile.Profile;
import flowopt.profile.RealRun;
import flowopt.profile.run.HopRows;
import flowopt.profile.run.RunResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransHopMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Watches a real run: the rows on each hop, and each step's busy time without its waiting. */
public final class Recorder {
  private static final long MIN_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long MAX_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** A pause is this part of the run so far, since a long run has samples enough. */
  private static final int PAUSES_PER_AGE = 100;

  private final Trans trans;
  private final List<StepWatch> watches = new ArrayList<>();
  private final Thread visitor = new Thread(this::visitUntilTheEnd, "flowopt recorder");

  private Recorder(Trans trans) {
    this.trans = trans;
  }

  /** Call at the extension point TransformationStartThreads, when the steps exist but sleep. */
  public static Recorder watch(Trans trans) {
    Recorder recorder = new Recorder(trans);
    for (StepMetaDataCombi combi : trans.getSteps()) {
      if (combi.step instanceof BaseStep) {
        recorder.watches.add(new StepWatch((BaseStep) combi.step));
      }
    }
    recorder.visitor.setDaemon(true);
    recorder.visitor.start();
    return recorder;
  }

  private void visitUntilTheEnd() {
    long began = System.nanoTime();
    do {
      long pause = (System.nanoTime() - began) / PAUSES_PER_AGE;
      pause = Math.max(MIN_PAUSE_NANOS, Math.min(MAX_PAUSE_NANOS, pause));
      // At a fixed pace, visits could fall in step with a step's batches.
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause / 2, pause * 3 / 2));
      findThreads();
      watches.forEach(StepWatch::visit);
    } while (!trans.isFinishedOrStopped());
  }

  /** Kettle keeps no list of them. It makes them in the order of the steps, after the visitor. */
  private void findThreads() {
    if (watches.stream().anyMatch(StepWatch::lacksThread)) {
      Thread[] all = new Thread[2 * Thread.activeCount()];
      List<Thread> threads = new ArrayList<>(Arrays.asList(all).subList(0, Thread.enumerate(all)));
      threads.removeIf(thread -> thread.getId() <= visitor.getId());
      threads.sort(Comparator.comparingLong(Thread::getId));
      watches.forEach(watch -> watch.claim(threads));
    }
  }

  /**
   * The measurements, bound by step name to the flow that ran. Empty unless the run has reached its
   * end, without an error and without being stopped. A finish listener may call it.
   */
  public Optional<Profile> profile(Flow flow) {
    return result().map(run -> RealRun.profile(Analysis.of(flow), run));
  }

  Optional<RunResult> result() {
    if (!trans.isFinished()
        || trans.isStopped()
        || trans.getTransMeta().getTransformationType() != TransMeta.TransformationType.Normal
        || hasErrors(trans)
        || trans.getSteps().stream().anyMatch(combi -> combi.step.isStopped())) {
      return Optional.empty();
    }
    RunResult run = new RunResult();
    HopRows rows = new HopRows();
    findThreads();
    watches.forEach(watch -> watch.addTo(run, rows));
    TransMeta meta = trans.getTransMeta();
    for (int i = 0; i < meta.nrTransHops(); i++) {
      TransHopMeta hop = meta.getTransHop(i);
      StepMeta from = hop.getFromStep();
      if (hop.isEnabled() && from != null && hop.getToStep() != null) {
        boolean error = from.isSendingErrorRowsToStep(hop.getToStep());
        rows.addHop(from.getName(), hop.getToStep().getName(), error);
      }
    }
    rows.solve().writeTo(run);
    return Optional.of(run);
  }

  /** By step, that of its busiest copy. Call it once the run has ended, in whatever way. */
  Map<String, Long> busyNanos() {
    Map<String, Long> busy = new LinkedHashMap<>();
    findThreads();
    watches.forEach(watch -> busy.merge(watch.stepName(), watch.busyNanos(), Math::max));
    return busy;
  }

  /** Trans.getErrors would add a line to the log of a failed run. */
  static boolean hasErrors(Trans trans) {
    return trans.getSteps().stream().anyMatch(combi -> combi.step.getErrors() > 0);
  }
}
