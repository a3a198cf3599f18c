package flowopt.plugin.steps.filter;

import flowopt.adaptive.Pipeline;
import flowopt.plugin.steps.AdaptiveStep;
import flowopt.plugin.steps.Findings;
import flowopt.plugin.steps.Messages;
import flowopt.plugin.steps.filter.Conjunction.Failure;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepMeta;

/** One running copy of the Adaptive filter. Each copy learns its own order. */
final class AdaptiveFilter extends AdaptiveStep {
  static final String ERROR_CODE = "ADAPTIVE_FILTER_001";

  /** Then a row goes Kettle's way again, which obeys Pause and lets a new listener in. */
  private static final int MOST_DIRECT_READS = 255;

  /** Kettle would sleep for a millisecond, in which the writer fills a short row set and stalls. */
  private static final long NAP_NANOS = 100_000;

  private final AdaptiveFilterMeta meta;
  private @Nullable Run run;
  private int directReads;

  AdaptiveFilter(StepMeta step, StepDataInterface data, int copy, TransMeta flow, Trans trans) {
    super(step, data, copy, flow, trans);
    meta = (AdaptiveFilterMeta) step.getStepMetaInterface();
  }

  @Override
  public boolean advance() throws KettleException {
    Object[] row = nextRow();
    if (row == null) {
      return false;
    }
    if (run == null) {
      run = new Run();
    }
    run.route(row);
    return true;
  }

  private Object @Nullable [] nextRow() throws KettleException {
    RowSet input = run == null ? null : run.onlyInput;
    Object[] row = input != null && directReads-- > 0 ? readDirectly(input) : null;
    if (row != null) {
      incrementLinesRead();
      return row;
    }
    directReads = mayReadDirectly() ? MOST_DIRECT_READS : 0;
    return getRow();
  }

  private static Object @Nullable [] readDirectly(RowSet input) {
    Object[] row = input.getRowImmediate();
    if (row == null && !input.isDone()) {
      LockSupport.parkNanos(NAP_NANOS);
      return input.getRowImmediate();
    }
    return row;
  }

  /** Kettle takes turns among several, and checks the limits of an error hop as it reads. */
  private @Nullable RowSet onlyInput() {
    List<RowSet> inputs = getInputRowSets();
    return inputs.size() == 1 && !getStepMeta().isDoingErrorHandling() ? inputs.get(0) : null;
  }

  @Override
  public void report() {
    if (run != null) {
      run.report();
    }
  }

  /** What can be set up only once the first row has come. */
  private final class Run {
    private final @Nullable RowSet onlyInput = onlyInput();
    private final RowMetaInterface output = getInputRowMeta().clone();
    private final Conjunction conditions = new Conjunction(meta.getConditions());
    private final Pipeline<Object[]> pipeline =
        new Pipeline<>(meta.getConditions().size(), conditions, adaptivity());
    private final @Nullable RowSet whenTrue = rowSetTo(meta.trueTarget().step());
    private final @Nullable RowSet whenFalse = rowSetTo(meta.falseTarget().step());

    /** The two targets must not share metadata, since some steps write to what they are given. */
    private final RowMetaInterface falseOutput = output.clone();

    void route(Object[] row) throws KettleStepException {
      conditions.expect(getInputRowMeta());
      if (!pipeline.passes(row)) {
        if (whenFalse != null) {
          putRowTo(falseOutput, row, whenFalse);
        }
        return;
      }
      Failure failure = conditions.failure();
      if (failure != null) {
        reject(row, failure);
      } else if (whenTrue != null) {
        putRowTo(output, row, whenTrue);
      } else if (whenFalse == null) {
        emit(output, row);
      }
    }

    private void reject(Object[] row, Failure failure) throws KettleStepException {
      Throwable root = failure.cause;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      int number = failure.condition + 1;
      String fields = fieldsOf(failure.condition);
      String kind = root.getClass().getSimpleName();
      if (!getStepMeta().isDoingErrorHandling()) {
        // Kettle's own message quotes the value, and so is kept out of the log.
        throw Findings.refusal("Filter.Error.Row", number, fields, getLinesRead(), kind);
      }
      String detail = root.getMessage() == null ? kind : root.getMessage().trim();
      putError(output, row, 1, Messages.get("Filter.Rejected", number, detail), fields, ERROR_CODE);
    }

    void report() {
      logBasic(
          Messages.get(
              "Filter.Log.Summary",
              policy().id(),
              pipeline.rows(),
              pipeline.reorders(),
              pipeline.extraTests()));
      for (int condition : pipeline.order()) {
        OptionalDouble nanos = pipeline.nanos(condition);
        logBasic(
            Messages.get(
                nanos.isPresent() ? "Filter.Log.Timed" : "Filter.Log.Untimed",
                condition + 1,
                fieldsOf(condition),
                pipeline.dropped(condition),
                pipeline.tested(condition),
                String.format(Locale.ROOT, "%.0f", nanos.orElse(0))));
      }
    }
  }

  private String fieldsOf(int condition) {
    return String.join(", ", Conjunction.fieldsOf(meta.getConditions().get(condition)));
  }

  /** The target's first copy, as with Filter rows. Where copies run in lanes, this lane's. */
  private @Nullable RowSet rowSetTo(@Nullable StepMeta target) {
    if (target == null) {
      return null;
    }
    for (int copy : new int[] {0, getCopy()}) {
      RowSet rowSet = findOutputRowSet(getStepname(), getCopy(), target.getName(), copy);
      if (rowSet != null) {
        return rowSet;
      }
    }
    throw Findings.refusal("Filter.Error.NoHop", target.getName());
  }
}
