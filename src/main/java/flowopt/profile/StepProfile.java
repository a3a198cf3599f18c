package flowopt.profile;

import flowopt.profile.run.SeenColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a profiling run learnt about one step that it ran. */
public final class StepProfile {
  private final StepRows rows;
  private final StepTimes times;
  private final List<SeenColumn> columns;
  private final @Nullable DatabaseUse database;

  public StepProfile(StepRows rows, StepTimes times, List<SeenColumn> columns) {
    this(rows, times, columns, null);
  }

  public StepProfile(
      StepRows rows, StepTimes times, List<SeenColumn> columns, @Nullable DatabaseUse database) {
    this.database = database;
    this.rows = rows;
    this.times = times;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
  }

  public StepRows rows() {
    return rows;
  }

  public StepTimes times() {
    return times;
  }

  /** The output columns as the run saw them; empty if the step wrote no row. */
  public List<SeenColumn> columns() {
    return columns;
  }

  /** Present if the step's calls to a database were counted. */
  public Optional<DatabaseUse> database() {
    return Optional.ofNullable(database);
  }

  /** Whether its times hold a price for writes that were counted, but not sent. */
  public boolean isPriced() {
    return database != null && database.hasWrites() && database.recordedNanos == 0;
  }

  /** The step's wall time in a full-size run, were every row to cost what the sample's did. */
  public double fullWallNanos() {
    return times.fixedNanos()
        + times.wallNanosPerRow() * (rows.in() > 0 ? rows.in() : rows.written());
  }
}
