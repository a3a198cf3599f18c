package flowopt.plugin.engine;

import flowopt.plugin.engine.database.OpenConnection;
import flowopt.plugin.engine.database.QueryMeter;
import flowopt.plugin.engine.database.ReadingConnection;
import flowopt.plugin.engine.database.WithheldWrites;
import flowopt.plugin.explain.KeyWatch;
import flowopt.profile.run.StepRun;
import flowopt.profile.run.Traffic;
import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;

/**
 * Splits the time of one step copy in a staged run. Everything up to the second row is a fixed
 * cost, since steps compile scripts, open queries and load their lookup rows on the first.
 */
public final class StepMeter implements Gate.Observer {
  /** Beyond so many rows, only one in as many is weighed. */
  private static final int WEIGHED = 31;

  final Stopwatch fixed = new Stopwatch();
  private final Stopwatch perRow = new Stopwatch();
  private final StepRun run;
  private final @Nullable String probedField;
  private boolean source = true;
  private long rows;
  private boolean wrote;
  private int probedIndex;
  private long written;
  private long rowBytes;
  private long bytes;
  private long setUpEnded;
  private @Nullable QueryMeter queries;

  StepMeter(StepRun run, @Nullable String probedField) {
    this.run = run;
    this.probedField = probedField;
  }

  void hasMainInput() {
    source = false;
  }

  /** A main row was read; or, of a source, written. */
  void row() {
    if (queries != null && Long.bitCount(rows) == 1) {
      queries.after(rows);
    }
    if (++rows == 2) {
      fixed.stop();
      perRow.start();
      setUpEnded = System.nanoTime();
    }
  }

  public boolean readsRows() {
    return !source;
  }

  public boolean isPastSetUp() {
    return rows >= 2;
  }

  /** Whether the step has worked on its rows for less than so long. */
  boolean isWithin(long nanos) {
    return !isPastSetUp() || System.nanoTime() - setUpEnded < nanos;
  }

  long bytesWritten() {
    return bytes;
  }

  /** Counts what this copy asks of its database. */
  Connection watch(Connection reading, boolean rehearsed, boolean isFirstCopy) {
    if (source && !rehearsed) {
      return reading;
    }
    Traffic traffic;
    synchronized (run) {
      traffic = run.traffic == null ? new Traffic() : run.traffic;
      run.traffic = traffic;
    }
    queries = new QueryMeter(traffic, this, isFirstCopy);
    Connection watched = isFirstCopy ? askingForPlans(reading, traffic) : reading;
    return queries.around(
        rehearsed ? new WithheldWrites(watched, traffic, this).asJdbc() : watched);
  }

  private Connection askingForPlans(Connection reading, Traffic traffic) {
    KeyWatch keys = new KeyWatch(reading, query -> ReadingConnection.explain(reading, query));
    OpenConnection.Call ask = () -> traffic.scan = keys.findScan().orElse(null);
    return keys.asJdbc(() -> aside(() -> OpenConnection.attempt(ask)));
  }

  boolean isWatched() {
    return queries != null;
  }

  /** Does work of our own while the step closes, which is no part of its time. */
  public void aside(Runnable work) {
    outputDone();
    fixed.stop();
    work.run();
    fixed.start();
  }

  /** Closing files and connections after the last row is a fixed cost again. */
  void outputDone() {
    perRow.stop();
    fixed.start();
  }

  void finish() {
    perRow.stop();
    fixed.stop();
    if (queries != null) {
      queries.after(rows);
    }
    run.bytesWritten += bytes;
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
    if (written++ < WEIGHED || written % WEIGHED == 0) {
      rowBytes = RowBytes.of(row);
    }
    bytes += rowBytes;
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
