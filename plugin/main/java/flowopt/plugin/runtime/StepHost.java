package flowopt.plugin.runtime;

import flowopt.accelerator.DatabaseStep;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.StepKind;
import flowopt.plugin.runtime.jdbc.ConnectedStep;
import flowopt.plugin.runtime.jdbc.StepConnection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleDatabaseException;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepErrorMeta;

/** One copy of a stock step, as its {@link StepConnection} sees it. */
final class StepHost implements ConnectedStep {
  final Database database;
  final Queues queues;
  final Journal journal;

  /** The row that the step works on. */
  Journal.@Nullable Input current;

  /** How many rows the journal may cover. */
  int room;

  private final BaseStep step;
  private final DatabaseStep settings;
  private final Part<RowMetaInterface> resultLayout;
  private final @Nullable Part<PreparedStatement> lookup;
  private final @Nullable Guesses guesses;

  StepHost(BaseStep step, Object data, DatabaseStep settings) throws Refusal {
    this.step = step;
    this.settings = settings;
    database = new Part<>(data, "db", Database.class).get();
    queues = new Queues(step);
    journal = new Journal(step, database);
    resultLayout = new Part<>(database, "rowMeta", RowMetaInterface.class);
    StepKind kind = settings.kind();
    boolean looksUp = kind != StepKind.DELETE && kind != StepKind.TABLE_OUTPUT;
    guesses = looksUp ? new Guesses(kind, step, data, database) : null;
    lookup =
        looksUp
            ? new Part<>(
                kind == StepKind.LOOKUP ? database : data,
                kind == StepKind.JOIN ? "pstmt" : "prepStatementLookup",
                PreparedStatement.class)
            : null;
  }

  StepKind kind() {
    return settings.kind();
  }

  /** Kettle 8 prepares the query of a Database join before the first row. */
  void adoptLookup(StepConnection session, Supplier<String> sql) {
    PreparedStatement early = lookup == null ? null : lookup.getIfSet();
    if (lookup != null && early != null) {
      lookup.set(session.adopt(early, database.getDatabaseMeta().stripCR(sql.get())));
    }
  }

  @Override
  public boolean writes() {
    return settings.writes();
  }

  @Override
  public boolean isLookup(PreparedStatement statement) {
    return lookup != null && statement.equals(lookup.getIfSet());
  }

  @Override
  public Reader reader(PreparedStatement sample) throws Refusal {
    try {
      database.getLookup(sample);
    } catch (KettleDatabaseException e) {
      throw new Refusal("this version of Kettle reads its results in an unknown way");
    }
    ValueMetaInterface[] columns =
        resultLayout.get().getValueMetaList().toArray(new ValueMetaInterface[0]);
    DatabaseMeta dialect = database.getDatabaseMeta();
    return new Reader() {
      @Override
      public Object[] read(ResultSet results) throws SQLException {
        Object[] row = new Object[columns.length];
        try {
          for (int i = 0; i < row.length; i++) {
            row[i] = dialect.getValueFromResultSet(results, columns[i], i);
          }
        } catch (KettleDatabaseException | RuntimeException e) {
          throw new SQLException(e);
        }
        return row;
      }

      /**
       * Kettle would work the same layout out again for each row. Its steps may replace a column.
       */
      @Override
      public void beforeAnswer() {
        if (resultLayout.getIfSet() == null) {
          RowMeta layout = new RowMeta();
          layout.setValueMetaList(new ArrayList<>(Arrays.asList(columns)));
          resultLayout.set(layout);
        }
      }
    };
  }

  @Override
  public int waiting() {
    return queues.waiting();
  }

  @Override
  public List<Object[]> ahead(int most) {
    return queues.ahead(most);
  }

  @Override
  public boolean guess(Object[] row, PreparedStatement parameters) {
    return guesses != null && guesses.set(row, parameters);
  }

  @Override
  public Optional<String> obstacleToWaiting() {
    if (settings.goesOnAfterFailure()) {
      return Optional.of(DatabaseStep.GOES_ON);
    }
    StepErrorMeta errors = step.getStepMeta().getStepErrorMeta();
    if (errors != null
        && (isLimit(errors.getMaxErrors()) || isLimit(errors.getMaxPercentErrors()))) {
      return Optional.of("it stops at a limit of rejected rows");
    }
    // Either may fail on a row, which the step would have noticed before its next write.
    boolean routes =
        step.getRepartitioning() != 0 || step.getStepMeta().getRowDistribution() != null;
    return routes
        ? Optional.of("its rows are partitioned or distributed by a plugin")
        : Optional.empty();
  }

  private boolean isLimit(@Nullable String setting) {
    return setting != null && !step.environmentSubstitute(setting).trim().matches("0*");
  }

  @Override
  public boolean canHoldRow() {
    room = queues.room();
    return room > 1 && queues.waiting() > 0;
  }

  @Override
  public Object putOff() {
    if (journal.size() == 0) {
      journal.took(Objects.requireNonNull(current));
    }
    return journal.state();
  }

  @Override
  public void sent() {
    journal.release();
  }
}
