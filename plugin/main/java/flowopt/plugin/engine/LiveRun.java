package flowopt.plugin.engine;

import flowopt.accelerator.AcceleratorMark;
import flowopt.plugin.engine.digest.TieFinder;
import flowopt.plugin.engine.digest.ValueHash;
import flowopt.plugin.runtime.Intercept;
import flowopt.plugin.runtime.RowAccelerator;
import flowopt.profile.run.Activity;
import flowopt.profile.run.Capture;
import flowopt.profile.run.Failure;
import flowopt.profile.run.Hashes;
import flowopt.profile.run.RowDigest;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunRequest.Replay;
import flowopt.profile.run.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.pentaho.di.core.BlockingRowSet;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Runs as Pan does, with a thread a step and the flow's own row set size, so that hangs show. */
final class LiveRun extends Run {
  private final RunResult result = new RunResult();
  private final Recordings recordings;
  private final List<LiveRowSet> hops = new ArrayList<>();
  private final List<Runnable> reports = new ArrayList<>();
  private final AtomicLong cpuNanos = new AtomicLong();

  LiveRun(TransMeta flow, RunRequest request, Consumer<Activity> activity, Recordings recordings) {
    super(flow, request, activity);
    this.recordings = recordings;
    flow.setTransformationType(TransMeta.TransformationType.Normal);
    if (request.replay != Replay.PLAY) {
      recordings.clear();
    }
  }

  @Override
  RowSet replacementFor(RowSet original) {
    Optional<Capture> capture =
        request.captures.stream()
            .filter(hop -> hop.from.equals(original.getOriginStepName()))
            .filter(hop -> hop.to.equals(original.getDestinationStepName()))
            .findFirst();
    Optional<TieFinder> ties =
        request.ties.stream()
            .filter(
                hop -> hop.isOf(original.getOriginStepName(), original.getDestinationStepName()))
            .findFirst()
            .map(TieFinder::new);
    if (!capture.isPresent()
        && !ties.isPresent()
        && (isMarked() || !(original instanceof BlockingRowSet))) {
      return original;
    }
    LiveRowSet hop =
        new LiveRowSet(getTransMeta().getSizeRowset(), capture.orElse(null), ties.orElse(null));
    hops.add(hop);
    return hop;
  }

  private boolean isMarked() {
    return AcceleratorMark.VERSION.equals(
        getTransMeta().getAttribute(AcceleratorMark.GROUP, AcceleratorMark.KEY));
  }

  @Override
  RunResult runSteps() throws KettleException {
    CountDownLatch running = new CountDownLatch(getSteps().size());
    for (StepMetaDataCombi copy : getSteps()) {
      copy.step.addStepListener(
          new StepAdapter() {
            @Override
            public void stepFinished(Trans trans, StepMeta stepMeta, StepInterface step) {
              cpuNanos.addAndGet(Stopwatch.threadCpuNanos());
              running.countDown();
            }
          });
      if (request.watchedSources.containsKey(copy.stepname)) {
        watch(copy);
      } else if (request.rowLimits.containsKey(copy.stepname)) {
        gate(copy, (columns, row) -> {});
      }
    }
    long start = System.nanoTime();
    if (isMarked()) {
      RowAccelerator.start(this, false);
    }
    startThreads();
    Optional<Failure> hang = awaitEnd(running);
    if (hang.isPresent()) {
      return RunResult.failed(hang.get());
    }
    result.wallNanos = System.nanoTime() - start;
    result.cpuNanos = cpuNanos.get();
    reportGates(result);
    reports.forEach(Runnable::run);
    for (LiveRowSet hop : hops) {
      RowDigest digest = hop.finish(() -> declaredColumns(hop));
      if (digest != null) {
        result.digests.add(digest);
      }
      if (hop.tieFinder != null) {
        result.ties.add(hop.tieFinder.ties);
      }
    }
    return result;
  }

  private Optional<Failure> awaitEnd(CountDownLatch running) throws KettleException {
    Watchdog watchdog = new Watchdog(this);
    try {
      while (!running.await(Watchdog.PERIOD_MILLIS, TimeUnit.MILLISECONDS)) {
        Optional<String> stuck = watchdog.look(activity);
        if (stuck.isPresent()) {
          return Optional.of(new Failure(Failure.Kind.DEADLOCK, stuck.get()));
        }
      }
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KettleException(e);
    }
  }

  private void watch(StepMetaDataCombi source) {
    long[] hash = {source.copy};
    Replay replay = request.replayedSources.contains(source.stepname) ? request.replay : Replay.OFF;
    StringBuilder setup =
        new StringBuilder(request.watchedSources.getOrDefault(source.stepname, ""));
    for (DatabaseMeta connection : source.meta.getUsedDatabaseConnections()) {
      setup.append(connection.getXML());
    }
    result.of(source.stepname).setupHash = Hashes.of(environmentSubstitute(setup.toString()));
    Gate.Observer recorder =
        replay == Replay.RECORD ? recordings.recorderOf(source) : (columns, row) -> {};
    gate(
        source,
        (columns, row) -> {
          for (int i = 0; i < Math.min(columns.size(), row.length); i++) {
            hash[0] = Hashes.chain(hash[0], ValueHash.ofStored(row[i]));
          }
          recorder.written(columns, row);
        });
    reports.add(() -> result.of(source.stepname).outputHash += hash[0]);
    if (replay == Replay.PLAY) {
      source.step =
          Intercept.method(
              source.step,
              "processRow",
              read -> {
                recordings.play(source);
                return false;
              });
    }
  }

  private RowMetaInterface declaredColumns(RowSet hop) {
    TransMeta flow = getTransMeta();
    try {
      return flow.getStepFields(
          flow.findStep(hop.getOriginStepName()),
          flow.findStep(hop.getDestinationStepName()),
          null);
    } catch (KettleStepException | RuntimeException | StackOverflowError e) {
      // The target could not have learnt its columns either.
      return new RowMeta();
    }
  }
}
