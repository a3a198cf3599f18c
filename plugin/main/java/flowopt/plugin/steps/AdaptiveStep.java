package flowopt.plugin.steps;

import flowopt.BadInputException;
import flowopt.adaptive.Adaptivity;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Tuning;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.RowHandler;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaInterface;

/** The life of either step: refuse bad settings, handle rows, fail in one line, and report. */
public abstract class AdaptiveStep extends BaseStep {
  private final AdaptiveMeta meta;
  private final RowHandler ownHandler = getRowHandler();
  private long rowsHandled;
  private boolean layoutChecked;

  public AdaptiveStep(
      StepMeta step, StepDataInterface data, int copy, TransMeta flow, Trans trans) {
    super(step, data, copy, flow, trans);
    meta = (AdaptiveMeta) step.getStepMetaInterface();
  }

  /** Handles one row, and returns false when there was none. */
  public abstract boolean advance() throws KettleException;

  /** Logs the orders and counts. They name fields and steps, and never a value. */
  public abstract void report();

  @Override
  public boolean init(StepMetaInterface settings, StepDataInterface data) {
    if (!super.init(settings, data)) {
      return false;
    }
    Findings findings = meta.findings(getTransMeta(), getStepMeta(), this);
    findings.errors.forEach(this::logError);
    findings.warnings.forEach(this::logBasic);
    return findings.errors.isEmpty();
  }

  @Override
  public boolean processRow(StepMetaInterface settings, StepDataInterface data)
      throws KettleException {
    try {
      if (advance()) {
        if (checkFeedback(++rowsHandled)) {
          logBasic(Messages.get("Log.Line", rowsHandled));
        }
        return true;
      }
    } catch (BadInputException e) {
      logError(e.getMessage());
      setErrors(1);
      stopAll();
    }
    setOutputDone();
    return false;
  }

  @Override
  public void dispose(StepMetaInterface settings, StepDataInterface data) {
    report();
    super.dispose(settings, data);
  }

  /** As putRow for rows of one layout, without checking every field's name again for each. */
  public final void emit(RowMetaInterface layout, Object[] row) throws KettleStepException {
    if (layoutChecked) {
      getRowHandler().putRow(layout, row);
    } else {
      putRow(layout, row);
      layoutChecked = true;
    }
  }

  /**
   * Whether rows may be taken straight from a row set, which saves two of Kettle's three locks. Not
   * while a preview, a sniffer or a profiler wants to see each one.
   */
  public final boolean mayReadDirectly() {
    return getRowListeners().isEmpty() && getRowHandler().equals(ownHandler);
  }

  public final Policy policy() {
    return Policy.find(environmentSubstitute(meta.getPolicy())).orElse(Policy.DEFAULT);
  }

  public final Adaptivity adaptivity() {
    return new Adaptivity(policy(), Tuning.DEFAULT, System::nanoTime, getCopy());
  }
}
