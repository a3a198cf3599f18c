package flowopt.plugin.engine;

import flowopt.profile.run.Activity;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.LogLevel;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.RunThread;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** One execution of a request: Kettle's own, with the request's parameters and our row sets. */
public abstract class Run extends Trans {
  public final RunRequest request;
  final Consumer<Activity> activity;
  private final List<Gate> gates = new ArrayList<>();
  private boolean rowSetsReplaced;

  Run(TransMeta flow, RunRequest request, Consumer<Activity> activity) {
    super(flow);
    this.request = request;
    this.activity = activity;
  }

  /** The row set to use instead of the one that Kettle made, which may be that one. */
  abstract RowSet replacementFor(RowSet original);

  /** Runs the prepared steps to their end. A step's failure shows in {@link #getErrors}. */
  abstract RunResult runSteps() throws KettleException;

  void setVariables() throws KettleException {
    setLogLevel(LogLevel.ERROR);
    initializeVariablesFrom(null);
    getTransMeta().setInternalKettleVariables(this);
    Map<String, String> values = new HashMap<>(request.parameters);
    values.put(Loader.RUN_HOOK_MODE, Loader.RUN_HOOK_OFF);
    // A value for which the flow declares no parameter stands for a variable that a job would set.
    injectVariables(values);
    getTransMeta().injectVariables(values);
    for (String name : listParameters()) {
      String value = values.get(name);
      if (value != null) {
        setParameterValue(name, value);
        getTransMeta().setParameterValue(name, value);
      }
    }
    activateParameters();
    getTransMeta().activateParameters();
  }

  void prepare() throws KettleException {
    prepareExecution(new String[0]);
  }

  /** Puts a gate behind this copy of a step, which ends it at its row limit if it has one. */
  Gate gate(StepMetaDataCombi copy, Gate.Observer observer) {
    Gate gate =
        new Gate(copy, request.rowLimits.getOrDefault(copy.stepname, Long.MAX_VALUE), observer);
    gates.add(gate);
    return gate;
  }

  /** As Kettle names the thread of a running step. */
  String threadName(StepMetaDataCombi copy) {
    return getName() + " - " + copy.stepname;
  }

  /** Runs one copy of a step to its end, on this thread. */
  void runHere(StepMetaDataCombi copy) {
    Thread.currentThread().setName(threadName(copy));
    new RunThread(copy).run();
  }

  /** The connection that the step gets in place of one that only reads. */
  public Connection connectionFor(StepInterface step, Connection reading) {
    return reading;
  }

  void reportGates(RunResult result) {
    gates.forEach(gate -> gate.report(result));
  }

  /** None: Kettle starts it last, and never stops it if a small run has ended by then. */
  @Override
  protected @Nullable ExecutorService startHeartbeat(long intervalInSeconds) {
    return null;
  }

  /** The first step to ask for a row set does so after all exist, and before any is used. */
  @Override
  public RowSet findRowSet(String from, int fromCopy, String to, int toCopy) {
    if (!rowSetsReplaced) {
      rowSetsReplaced = true;
      getRowsets().replaceAll(this::namedReplacementFor);
    }
    return super.findRowSet(from, fromCopy, to, toCopy);
  }

  private RowSet namedReplacementFor(RowSet original) {
    RowSet replacement = replacementFor(original);
    replacement.setThreadNameFromToCopy(
        original.getOriginStepName(),
        original.getOriginStepCopy(),
        original.getDestinationStepName(),
        original.getDestinationStepCopy());
    return replacement;
  }
}
