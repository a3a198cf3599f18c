package flowopt.plugin.runtime.pipeline;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.Accelerator;
import flowopt.plugin.runtime.Hook;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Channel;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepListener;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** The place of an operator in one copy of a step: its hook, its counters and its log line. */
public abstract class Station extends Hook {
  /** Stock Kettle has done so many rows in less time than an operator needs to start. */
  private static final int WARM_UP_ROWS = 256;

  private static final long PAUSE_MILLIS = 10;

  protected final StepMetaDataCombi copy;
  protected final Outlet outlet;

  /** Whether to take the fast path even where it does not pay. */
  protected final boolean eager;

  private final int feedbackSize;
  private @Nullable String obstacle;
  private long fastRows;
  private boolean reports;

  protected Station(StepMetaDataCombi copy, boolean eager) {
    super((BaseStep) copy.step);
    this.copy = copy;
    this.eager = eager;
    outlet = new Outlet(this, eager);
    TransMeta flow = step.getTransMeta();
    feedbackSize = flow.isFeedbackShown() ? flow.getFeedbackSize() : 0;
  }

  final BaseStep step() {
    return step;
  }

  protected int warmUpRows() {
    return eager ? 1 : WARM_UP_ROWS;
  }

  /** No more than a row set holds, since users make those small where rows are large. */
  protected final int batchRows() {
    return Math.max(1, Math.min(Batch.MOST_ROWS, step.getTransMeta().getSizeRowset()));
  }

  /** Leaves the rest of the run to the stock step. */
  protected final void refuse(String reason) {
    obstacle = reason;
    detach();
  }

  protected final boolean hasRefused() {
    return obstacle != null;
  }

  /** Such as Spoon's preview. They may change a row, and expect it when the step has it. */
  protected final boolean hasListeners() {
    return !step.getRowListeners().isEmpty();
  }

  final boolean writesSingly() {
    return hasListeners() || needsEachRow();
  }

  protected final void requireNoListeners() throws Refusal {
    if (hasListeners()) {
      throw new Refusal("something listens to its rows");
    }
  }

  /** The only input that is not at its end. */
  protected final Inlet onlyInlet() throws Refusal {
    List<RowSet> inputs = step.getInputRowSets();
    if (inputs.size() != 1) {
      throw new Refusal("its rows come from several steps");
    }
    return inlet(inputs.get(0));
  }

  protected final Inlet inlet(RowSet rowSet) throws Refusal {
    Channel channel = Channels.of(rowSet);
    if (channel == null) {
      throw new Refusal("its rows do not come in Kettle's usual row sets");
    }
    return new Inlet(this, rowSet, channel);
  }

  /** Waits while the step is paused. False once it is stopped. */
  public final boolean mayGoOn() throws KettleStepException {
    while (step.isPaused() && !step.isStopped()) {
      try {
        Thread.sleep(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        throw new KettleStepException(e);
      }
    }
    return !step.isStopped();
  }

  /** Counts rows that the operator has taken from another step. */
  protected final void countRead(int rows) {
    step.setLinesRead(count(step.getLinesRead(), rows));
  }

  /** Counts rows that the operator has taken from a file or a database. */
  protected final void countInput(int rows) {
    step.setLinesInput(count(step.getLinesInput(), rows));
  }

  private long count(long before, int rows) {
    fastRows += rows;
    long after = before + rows;
    if (feedbackSize > 0 && step.isBasic()) {
      for (long n = before / feedbackSize + 1; n <= after / feedbackSize; n++) {
        step.logBasic("Linenr " + n * feedbackSize);
      }
    }
    return after;
  }

  /** Whether the stock step would log its progress if it handled a row without counting it. */
  protected final boolean isFeedbackDue() {
    return feedbackSize > 0 && step.getLinesRead() % feedbackSize == 0 && step.isBasic();
  }

  final void putByKettle(RowMetaInterface layout, Object[] row, @Nullable RowSet target)
      throws KettleStepException {
    if (target == null) {
      super.putRow(layout, row);
    } else {
      super.putRowTo(layout, row, target);
    }
  }

  final Object @Nullable [] getByKettle(RowSet source) throws KettleStepException {
    return super.getRowFrom(source);
  }

  /** Call on the step's thread. Only then can it come before the listener that ends the run. */
  protected final void reportAtEnd() {
    if (reports) {
      return;
    }
    reports = true;
    List<StepListener> listeners = step.getStepListeners();
    synchronized (listeners) {
      listeners.add(
          0,
          new StepAdapter() {
            @Override
            public void stepFinished(Trans trans, StepMeta settings, StepInterface finished) {
              Accelerator.log(step, sentence());
            }
          });
    }
  }

  protected long fastRows() {
    return fastRows;
  }

  private String sentence() {
    if (fastRows() > 0) {
      long all = step.getLinesRead() + step.getLinesInput();
      return "Accelerated " + fastRows() + " of " + all + " rows.";
    }
    String usual =
        hasListeners() ? "something listens to its rows" : "too few plain rows came to gain";
    return "Ran as stock, since " + (obstacle == null ? usual : obstacle) + ".";
  }
}
