package flowopt.plugin.runtime;

import flowopt.accelerator.DatabaseStep;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.StepKind;
import flowopt.plugin.runtime.jdbc.Options;
import flowopt.plugin.runtime.jdbc.StepConnection;
import flowopt.plugin.runtime.jdbc.writes.LateFailure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.databasejoin.DatabaseJoinMeta;

/**
 * Runs one copy of a stock step on a {@link StepConnection}. From within the step's first request
 * for a row it calls the step for all its rows, so that it has a say between any two, and after the
 * last.
 */
final class AcceleratedStep extends Hook {
  /** An input that ends before so many rows is not worth a look. */
  private static final int FEWEST_ROWS = 16;

  private final StepMetaDataCombi copy;
  private final RunSettings settings;
  private final Options options;

  /** Rows that the step gets before any from its input. */
  private final Deque<Journal.Input> again = new ArrayDeque<>();

  private @Nullable StepHost host;
  private @Nullable StepConnection session;
  private boolean begun;

  AcceleratedStep(StepMetaDataCombi copy, RunSettings settings, Options options) {
    super((BaseStep) copy.step);
    this.copy = copy;
    this.settings = settings;
    this.options = options;
  }

  @Override
  public Object @Nullable [] getRow() throws KettleException {
    if (host != null && session != null) {
      return nextRow(host, session);
    }
    Object[] first = super.getRow();
    if (begun) {
      return first;
    }
    begun = true;
    StepHost opened;
    StepConnection connected;
    try {
      if (first == null || isShort()) {
        throw new Refusal(StepConnection.TOO_FEW_ROWS);
      }
      opened = new StepHost(step, copy.data, settings.of(copy));
      connected = connect(opened);
    } catch (Refusal refusal) {
      Accelerator.log(step, Accelerator.ranAsStock(refusal.reason()));
      return first;
    } catch (RuntimeException | LinkageError e) {
      Accelerator.log(step, Accelerator.lacksHook(e));
      return first;
    }
    step.decrementLinesRead();
    again.add(new Journal.Input(step.getInputRowMeta(), first));
    drive(opened, connected);
    return null;
  }

  private boolean isShort() {
    for (RowSet input : step.getInputRowSets()) {
      if (!input.isDone()) {
        return false;
      }
    }
    return step.rowsetInputSize() < FEWEST_ROWS;
  }

  private StepConnection connect(StepHost opened) throws Refusal {
    Database database = opened.database;
    String group = database.getConnectionGroup();
    if (group != null && !group.isEmpty()) {
      throw new Refusal(DatabaseStep.SHARED_TRANSACTION);
    }
    StepConnection connected =
        new StepConnection(Objects.requireNonNull(database.getConnection()), opened, options);
    checkHooks(database);
    opened.adoptLookup(connected, this::sqlOfJoin);
    database.setConnection(connected.connection());
    return connected;
  }

  /** A method that Kettle lacks must fail now, while the step can still run as stock. */
  private void checkHooks(Database database) {
    database.setConnection(database.getConnection());
    step.setInputRowMeta(step.getInputRowMeta());
    step.setSafeStopped(step.isSafeStopped());
  }

  private String sqlOfJoin() {
    DatabaseJoinMeta join = (DatabaseJoinMeta) copy.meta;
    return join.isVariableReplace() ? step.environmentSubstitute(join.getSql()) : join.getSql();
  }

  private void drive(StepHost opened, StepConnection connected) throws KettleException {
    host = opened;
    session = connected;
    try {
      boolean more = true;
      while (more) {
        try {
          more = processRow(opened, connected);
        } catch (LateFailure failure) {
          connected.forget();
          more = failLate(opened, failure);
        }
      }
    } finally {
      host = null;
      session = null;
      Accelerator.log(step, connected.outcome());
    }
  }

  /** No write waits while the step does, or when it ends, however it ends. */
  private boolean processRow(StepHost opened, StepConnection connected) throws KettleException {
    boolean more = false;
    try {
      more = step.processRow(copy.meta, copy.data) && !step.isStopped();
    } finally {
      if (connected.holdsWrites()
          && (!more
              || opened.journal.size() >= opened.room
              || step.isPaused()
              || (again.isEmpty() && opened.waiting() == 0))) {
        connected.sendWrites();
      }
    }
    return more;
  }

  private Object @Nullable [] nextRow(StepHost opened, StepConnection connected)
      throws KettleException {
    Journal.Input input = again.poll();
    if (input == null) {
      Object[] row = super.getRow();
      if (row == null) {
        return null;
      }
      input = new Journal.Input(step.getInputRowMeta(), row);
    } else {
      step.setInputRowMeta(input.layout);
      step.incrementLinesRead();
    }
    opened.current = input;
    if (connected.holdsWrites()) {
      opened.journal.took(input);
    }
    connected.nextRow(input.row);
    return input.row;
  }

  /** Does what the step does when a write fails. Returns whether it goes on. */
  private boolean failLate(StepHost opened, LateFailure failure) throws KettleException {
    List<Journal.Input> undone = opened.journal.rewindTo(failure.state());
    Journal.Input failed = undone.get(0);
    Complaint complaint = new Complaint(copy, opened.kind(), opened.database, failure);
    if (!step.getStepMeta().isDoingErrorHandling() || opened.kind() == StepKind.DIMENSION) {
      complaint.log(failed);
      step.setErrors(1);
      step.stopAll();
      if (opened.kind() == StepKind.TABLE_OUTPUT) {
        // At its end it commits before it looks at its errors.
        opened.database.rollback();
      }
      return false;
    }
    super.putError(
        failed.layout, failed.row, 1, complaint.description(), null, complaint.errorCode());
    for (int i = undone.size() - 1; i > 0; i--) {
      again.addFirst(undone.get(i));
    }
    return !step.isStopped();
  }

  @Override
  public void putRow(RowMetaInterface columns, Object[] row) throws KettleStepException {
    if (host != null && host.journal.size() > 0) {
      host.journal.hold(() -> super.putRow(columns, row));
    } else {
      super.putRow(columns, row);
    }
  }

  @Override
  public void putError(
      RowMetaInterface columns,
      Object[] row,
      long count,
      String texts,
      @Nullable String fields,
      String codes)
      throws KettleStepException {
    if (host != null && host.journal.size() > 0) {
      host.journal.hold(() -> super.putError(columns, row, count, texts, fields, codes));
    } else {
      super.putError(columns, row, count, texts, fields, codes);
    }
  }
}
