package flowopt.plugin.engine;

import flowopt.plugin.engine.database.QueryCount;
import flowopt.plugin.runtime.Intercept;
import flowopt.profile.run.Activity;
import flowopt.profile.run.CountQuery;
import flowopt.profile.run.Failure;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * Runs one step at a time to its end, on this thread. In a live run every step seems as slow as the
 * slowest, and idle steps burn CPU polling; here a step's time is its own.
 */
final class StagedRun extends Run {
  private final RunResult result = new RunResult();
  private final IdentityHashMap<StepMetaDataCombi, StepMeter> meters = new IdentityHashMap<>();
  private final IdentityHashMap<StepMetaDataCombi, StepInterface> realSteps =
      new IdentityHashMap<>();
  private final List<StagedRowSet> hops = new ArrayList<>();
  private final Map<String, Survey> surveys;

  StagedRun(
      TransMeta flow,
      RunRequest request,
      Consumer<Activity> activity,
      Map<String, Survey> surveys) {
    super(flow, request, activity);
    this.surveys = surveys;
    result.heapBytes = Runtime.getRuntime().maxMemory();
    // With this type Kettle starts no threads.
    flow.setTransformationType(TransMeta.TransformationType.SingleThreaded);
    flow.setUsingThreadPriorityManagment(false);
  }

  @Override
  RowSet replacementFor(RowSet original) {
    StagedRowSet hop = new StagedRowSet();
    hops.add(hop);
    return hop;
  }

  @Override
  void prepare() throws KettleException {
    try {
      super.prepare();
    } finally {
      realSteps.forEach((copy, step) -> copy.step = step);
    }
  }

  /** Kettle calls this, to open its log table, between making the steps and initialising them. */
  @Override
  public void beginProcessing() {
    for (StepMetaDataCombi copy : getSteps()) {
      StepMeter meter = new StepMeter(result.of(copy.stepname), request.probes.get(copy.stepname));
      meters.put(copy, meter);
      realSteps.put(copy, copy.step);
      limit(copy, gate(copy, meter), meter);
      connect(copy, meter);
      copy.step = withTimedInit(copy.step, meter);
    }
  }

  private void limit(StepMetaDataCombi copy, Gate gate, StepMeter meter) {
    Long rows = request.rowLimits.get(copy.stepname);
    if (rows != null && rows < Long.MAX_VALUE) {
      gate.endWhen(() -> meter.bytesWritten() > result.heapBytes / 2);
    }
    Survey survey = surveys.get(copy.stepname);
    if (rows != null && survey != null && request.spreadSources.contains(copy.stepname)) {
      List<Object[]> picked = survey.pick(rows);
      picked.replaceAll(StagedRun::copyOf);
      gate.substitute(picked);
    }
    Long nanos = request.timeLimits.get(copy.stepname);
    boolean rehearsed = request.rehearsedSteps.contains(copy.stepname);
    if (nanos != null || rehearsed) {
      gate.feedWhile(
          () -> {
            // If Kettle had connected without telling us, the first row would be written.
            if (rehearsed && !meter.isWatched()) {
              throw new IllegalStateException("the step's connection is not guarded");
            }
            return nanos == null || meter.isWithin(nanos);
          });
    }
  }

  /** Steps change a row's array, and some its dates. */
  @SuppressWarnings("JavaUtilDate")
  private static Object[] copyOf(Object[] row) {
    Object[] copy = row.clone();
    for (int i = 0; i < copy.length; i++) {
      copy[i] = copy[i] instanceof Date ? ((Date) copy[i]).clone() : copy[i];
    }
    return copy;
  }

  @Override
  public Connection connectionFor(StepInterface step, Connection reading) {
    for (StepMetaDataCombi copy : getSteps()) {
      if (copy.stepname.equals(step.getStepname()) && copy.copy == step.getCopy()) {
        boolean rehearsed = request.rehearsedSteps.contains(copy.stepname);
        return Objects.requireNonNull(meters.get(copy)).watch(reading, rehearsed, copy.copy == 0);
      }
    }
    return reading;
  }

  private void connect(StepMetaDataCombi copy, StepMeter meter) {
    for (StagedRowSet hop : hops) {
      if (leaves(hop, copy)) {
        hop.writtenBy(meter);
      }
      if (enters(hop, copy)
          && !request
              .infoInputs
              .getOrDefault(copy.stepname, Collections.emptySet())
              .contains(hop.getOriginStepName())) {
        hop.readAsMainInputBy(meter);
      }
    }
  }

  /** Kettle initialises steps on threads of its own, with no hook on them. */
  private StepInterface withTimedInit(StepInterface step, StepMeter meter) {
    return Intercept.method(
        step,
        "init",
        init -> {
          activity.accept(new Activity(step.getStepname(), 0));
          meter.fixed.start();
          try {
            return init.call();
          } finally {
            meter.fixed.stop();
          }
        });
  }

  @Override
  RunResult runSteps() throws KettleException {
    startThreads();
    List<StepMetaDataCombi> waiting = new ArrayList<>(getSteps());
    while (!waiting.isEmpty()) {
      Optional<StepMetaDataCombi> next = waiting.stream().filter(this::hasAllInput).findFirst();
      if (!next.isPresent()) {
        return RunResult.failed(new Failure(Failure.Kind.DEADLOCK, waiting.get(0).stepname));
      }
      double done = 1 - (double) waiting.size() / getSteps().size();
      activity.accept(new Activity(next.get().stepname, done));
      waiting.remove(next.get());
      runAlone(next.get());
    }
    reportGates(result);
    for (StagedRowSet hop : hops) {
      result
          .of(hop.getOriginStepName())
          .rowsTo
          .merge(hop.getDestinationStepName(), hop.rowsPut(), Long::sum);
      if (request.timeLimits.containsKey(hop.getDestinationStepName())) {
        result.of(hop.getDestinationStepName()).rowsLeft += hop.mainRowsLeft();
      }
    }
    if (getErrors() == 0) {
      getSteps().stream().filter(copy -> copy.copy == 0).forEach(this::sizeUp);
    }
    return result;
  }

  /** After a failure the remaining steps come here stopped, and only release what they hold. */
  private void runAlone(StepMetaDataCombi copy) {
    StepMeter meter = Objects.requireNonNull(meters.get(copy));
    meter.fixed.start();
    if (isStopped()) {
      copy.step.dispose(copy.meta, copy.data);
      copy.step.markStop();
    } else {
      runHere(copy);
    }
    copy.step.setOutputDone();
    meter.finish();
    if (copy.step.getErrors() > 0) {
      stopAll();
    }
  }

  private void sizeUp(StepMetaDataCombi copy) {
    StepRun run = result.of(copy.stepname);
    String setting = request.rowBounds.get(copy.stepname);
    long bound = setting == null ? 0 : Const.toLong(environmentSubstitute(setting), 0);
    run.rowBound = bound > 0 ? bound : null;
    if (run.cutShort && request.lineReaders.contains(copy.stepname)) {
      run.available = LineCount.ofFilesReadBy(copy.stepMeta, getTransMeta()).orElse(null);
    }
    CountQuery query = request.countQueries.get(copy.stepname);
    if (run.cutShort && query != null) {
      run.available = QueryCount.of(query, this).orElse(null);
    }
  }

  private boolean hasAllInput(StepMetaDataCombi copy) {
    return hops.stream().allMatch(hop -> hop.isDone() || !enters(hop, copy));
  }

  private static boolean leaves(RowSet hop, StepMetaDataCombi copy) {
    return hop.getOriginStepCopy() == copy.copy && hop.getOriginStepName().equals(copy.stepname);
  }

  private static boolean enters(RowSet hop, StepMetaDataCombi copy) {
    return hop.getDestinationStepCopy() == copy.copy
        && hop.getDestinationStepName().equals(copy.stepname);
  }
}
