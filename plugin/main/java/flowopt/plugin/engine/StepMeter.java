package flowopt.plugin.engine;

import flowopt.profile.run.StepRun;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;

/**
 * Splits the time of one step copy in a staged run. Everything up to the second row is a fixed
 * cost, since steps compile scripts, open queries and load their lookup rows on the first.
 */
final class StepMeter implements Gate.Observer {
  final Stopwatch fixed = new Stopwatch();
  private final Stopwatch perRow = new Stopwatch();
  private final StepRun run;
  private final @Nullable String probedField;
  private boolean source = true;
  private long rows;
  private boolean wrote;
  private int probedIndex;

  StepMeter(StepRun run, @Nullable String probedField) {
    this.run = run;
    this.probedField = probedField;
  }

  void hasMainInput() {
    source = false;
  }

  /** A main row was read; or, of a source, written. */
  void row() {
    if (++rows == 2) {
      fixed.stop();
      perRow.start();
    }
  }

  /** Closing files and connections after the last row is a fixed cost again. */
  void outputDone() {
    perRow.stop();
    fixed.start();
  }

  void finish() {
    perRow.stop();
    fixed.stop();
    // A source's row is made before it is counted, so its clock starts a row later.
    run.timedRows += Math.max(0, rows - (source ? 2 : 1));
    run.rowCpuNanos += perRow.cpuNanos();
    run.rowWallNanos += perRow.wallNanos();
    run.fixedNanos += fixed.wallNanos();
  }

  @Override
  public void written(RowMetaInterface columns, Object[] row) throws KettleStepException {
    if (!wrote) {
      wrote = true;
      run.columns.clear();
      run.columns.addAll(SeenColumns.of(columns));
      probedIndex = probedField == null ? -1 : columns.indexOfValue(probedField);
    }
    if (source) {
      row();
    }
    if (probedField != null) {
      probe(columns, row);
    }
  }

  private void probe(RowMetaInterface columns, Object[] row) throws KettleStepException {
    if (probedIndex < 0) {
      throw new KettleStepException("the probed field is missing");
    }
    try {
      Long number = columns.getInteger(row, probedIndex);
      if (number != null) {
        run.probed.set(Math.toIntExact(number));
      }
    } catch (KettleValueException e) {
      throw new KettleStepException(e);
    }
  }
}
